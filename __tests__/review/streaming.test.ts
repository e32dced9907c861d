import { setTimeout as pause } from "node:timers/promises";
import undiciTimers from "undici7/lib/util/timers.js";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { countTokens } from "../../src/text/tokens.ts";
import { defineTool } from "../../src/tools/tool.ts";
import { answerOf, FINDING, packOf, refuse, reviewBy, SAYS } from "./model-server.ts";
import { chunk, eventsOf, sse } from "./streams.ts";

const ANSWER = answerOf(FINDING);
const DONE = { status: "done", comments: [{ line: 2 }] };
const CODE = "const total = price * rate;\n".repeat(100);
const packs = [packOf(CODE)];
const estimate = (requests) => ({
  requests,
  inputTokens: expect.toSatisfy((count) => count > countTokens(CODE)),
  outputTokens: expect.toSatisfy((count) => count >= countTokens(ANSWER)),
  estimated: true,
});

/** Moves the HTTP client's clock, so that no test need wait. */
async function elapse(seconds) {
  // Several turns of the loop, in which the client reads what has been written.
  for (let turn = 0; turn < 4; turn++) await pause(5);
  undiciTimers.tick(1000);
  undiciTimers.tick(1000 * seconds);
}

describe.each([
  ["openai", {}, { error: { code: 502, message: "Down" } }],
  ["responses", { path: "/responses" }, { type: "response.failed", response: { error: { code: "server_error" } } }],
  ["anthropic", { PROVIDER: "anthropic" }, { type: "error", error: { type: "overloaded_error" } }],
])("%s", (protocol, server, outage) => {
  const good = SAYS[protocol](ANSWER);
  const events = eventsOf(good.body, { stream_options: { include_usage: true } });
  const unfinished = events.slice(0, protocol === "responses" ? -1 : -3).join("");
  const review = (reply, more) => reviewBy(reply, { ...server, packs, ...more });

  test("an answer may take far longer than the time-out, while it keeps coming", async () => {
    const write = async (response) => {
      for (const event of events.slice(0, 4)) {
        response.write(event);
        await elapse(100);
      }
      response.end(events.slice(4).join(""));
    };
    const { requests, ...result } = await review(() => ({ write }), { packs: [packOf()] });
    expect(result).toMatchObject(DONE);
    expect([requests[0].body.stream, result.usage]).toEqual([
      true,
      { requests: 1, inputTokens: 100, outputTokens: 20 },
    ]);
  });

  test.each([
    ["before the headers", "", { ...estimate(1), outputTokens: 0 }],
    ["within the answer", unfinished, estimate(1)],
  ])("silence %s is not sat through again, and its tokens count", async (_, sent, usage) => {
    const write = (response) => {
      if (sent) response.write(sent);
      return elapse(200);
    };
    const result = await review(() => ({ write }), { packs: [...packs, ...packs] });
    expect(result).toMatchObject({ status: "failed", error: expect.stringContaining("silent for 180 s"), usage });
  });

  test("nor is a gateway's time-out", async () => {
    const { usage } = await review(() => refuse(504, "Gateway Time-out"));
    expect(usage).toEqual({ ...estimate(1), outputTokens: 0 });
  });

  test("a stream that ends early is a failure, and one with an outage in it is asked for again", async () => {
    const cut = await review(() => ({ body: events.slice(0, 6).join("") }));
    expect(cut).toMatchObject({ status: "failed", usage: { estimated: true } });
    const result = await review((_, count) => (count === 1 ? { body: unfinished + sse(outage) } : good), {
      packs: [packOf()],
    });
    expect(result).toMatchObject({ ...DONE, usage: { requests: 2, estimated: true } });
  });

  test.each([true, false])("a server that sends no usage (plain JSON: %s) is counted by estimate", async (plain) => {
    const result = await review(() => ({ plain, body: { ...good.body, usage: undefined } }));
    expect(result).toMatchObject({ ...DONE, usage: estimate(1) });
  });
});

test.each([
  ["stream_options", refuse(400, "Unrecognized request argument supplied: stream_options"), estimate(2)],
  ["stream", refuse(400, "Your organization must be verified to stream this model."), { inputTokens: 100 }],
])("a server may refuse %s", async (field, refusal, usage) => {
  const reply = (body) => (field in body ? refusal : SAYS.openai(ANSWER));
  expect(await reviewBy(reply, { packs: usage.estimated ? packs : undefined })).toMatchObject({ ...DONE, usage });
});

const echo = defineTool({ name: "echo", description: "", shape: { text: z.string() } }, async ({ text }) => text);
const call = (text, rest) => ({ ...rest, function: { name: "echo", arguments: JSON.stringify({ text }) } });
const called = (text, rest) => call(text, { type: "function", ...rest });
const signature = { extra_content: { google: { thought_signature: "signed" } } };
const thought = (text) => ({ type: "thinking", thinking: [{ type: "text", text }] });
const detail = (text, rest) => ({ type: "reasoning.text", index: 0, format: "unknown", text, ...rest });

test.each([
  [
    "Gemini's calls without an index",
    [{ tool_calls: [call("a", { id: "1", ...signature })] }, { tool_calls: [call("b", { id: "2" }), call("c")] }],
    { tool_calls: [called("a", { id: "1", ...signature }), called("b", { id: "2" }), called("c")] },
  ],
  [
    "calls that share an index, and Groq's channel",
    ["a", "b"].map((id) => ({ role: "assistant", channel: "analysis", tool_calls: [call(id, { id, index: 0 })] })),
    { tool_calls: [called("a", { id: "a" }), called("b", { id: "b" })] },
  ],
  [
    "Mistral's thoughts",
    [
      { content: [thought("Let ")] },
      { content: [thought("me")] },
      { content: "I " },
      { content: "look.", tool_calls: [call("a")] },
    ],
    { content: [thought("Let me"), { type: "text", text: "I look." }], tool_calls: [called("a")] },
  ],
  [
    "OpenRouter's reasoning",
    [
      { reasoning_details: [detail("Let ")] },
      { reasoning_details: [detail("me", { signature: "s" })], tool_calls: [call("a")] },
    ],
    { reasoning_details: [detail("Let me", { signature: "s" })], tool_calls: [called("a")] },
  ],
])("a streamed message goes back whole: %s", async (_, deltas, message) => {
  const body = deltas.map((delta) => sse(chunk(delta))).join("");
  const reply = (_, count) => (count === 1 ? { body } : SAYS.openai(answerOf()));
  const { requests } = await reviewBy(reply, { tools: [echo], MAX_TURNS: "12" });
  expect(requests[1].body.messages[2]).toEqual({ role: "assistant", content: null, ...message });
});
