import undiciTimers from "undici7/lib/util/timers.js";
import { expect, test, vi } from "vitest";
import { readModel } from "../../src/action/model.ts";
import { answerOf, FINDING, packOf, refuse, reviewBy, SAYS } from "./model-server.ts";

const GOOD = SAYS.openai(answerOf(FINDING));
const packs = [packOf(), packOf(), packOf()];

test("the HTTP client's own limit of 300 s does not cut a longer time-out short", async () => {
  const late = () => {
    // Moves the client's clock, so that the test need not wait.
    undiciTimers.tick(1000);
    undiciTimers.tick(400_000);
    return GOOD;
  };
  expect(await reviewBy(late, { TIMEOUT: "600" })).toMatchObject({ status: "done", usage: { requests: 1 } });
});

test.each([
  ["an answer", { stalls: true }],
  ["a retry", refuse(429, "slow", { "retry-after-ms": "59000" })],
])("when time runs out while it waits for %s, a review keeps what it has", async (_, second) => {
  const job = new AbortController();
  const reply = (_, count) => {
    if (count === 1) return GOOD;
    setTimeout(() => job.abort(new DOMException("late", "TimeoutError")), 50);
    return second;
  };
  expect(await reviewBy(reply, { packs, signal: job.signal })).toMatchObject({
    status: "partial",
    error: "1 of 3 packs were reviewed; the review ran out of time",
    comments: [{ line: 2 }],
    usage: { requests: 2, inputTokens: expect.toSatisfy((count) => (second.stalls ? count > 100 : count === 100)) },
  });
});

test("a deadline ends the review, and a caller who cancels gets their reason", async () => {
  const stall = () => ({ stalls: true });
  const late = await reviewBy(stall, { packs, deadlineMs: 50 });
  expect(late).toMatchObject({ status: "failed", error: "the review ran out of time" });
  await expect(reviewBy(stall, { signal: AbortSignal.abort(new Error("cancelled")) })).rejects.toThrow("cancelled");
});

test.each([
  [{}, 480],
  [{ TIMEOUT: "900" }, 480],
  [{ DEADLINE: "60" }, 60],
])("with %j, the Action gives a review %i s", (inputs, seconds) => {
  vi.stubEnv("INPUT_MODEL", "m");
  for (const [name, value] of Object.entries({ URL: "http://127.0.0.1", ...inputs }))
    vi.stubEnv(`INPUT_MODEL-${name}`, value);
  expect(readModel().settings.deadlineMs).toBe(1000 * seconds);
});
