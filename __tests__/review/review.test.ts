import { beforeAll, describe, expect, test } from "vitest";
import { reviewText } from "../../src/cli/review.ts";
import { diffContext } from "../../src/engine.ts";
import { reviewPacks } from "../../src/review/review.ts";
import { modelSettingsFrom } from "../../src/review/settings.ts";
import { createShop, LAST_COMMIT } from "../cli/run-cli.ts";
import { contextOf } from "../support/context.ts";
import { answerOf, FINDING, KEY, modelServer, refuse, SAYS } from "./model-server.ts";

const LIMITS = { maxRequests: 4, maxTurns: 1, maxTotalTokens: 1e6, silenceMs: 5000 };
const shop = createShop();
let pack;
beforeAll(async () => {
  pack = await diffContext({ repo: shop.dir, range: LAST_COMMIT });
});

async function reviewWith(protocol, reply, input = {}, settings = {}) {
  const { url, requests } = await modelServer(reply);
  const [provider, baseUrl] = protocol === "responses" ? ["openai", `${url}/responses`] : [protocol, url];
  const defaults = { provider, model: "m", baseUrl, apiKey: KEY, ...LIMITS };
  return { ...(await reviewPacks({ packs: [pack], ...input }, { ...defaults, ...settings })), requests };
}

describe.each(["openai", "responses", "anthropic"])("%s", (protocol) => {
  const says = SAYS[protocol];
  const good = says(answerOf(FINDING));
  const review = (...args) => reviewWith(protocol, ...args);

  test("works with a model that refuses a temperature and tools, and reports its token use", async () => {
    const result = await review((body) =>
      /temperature|tool/.test(Object.keys(body).join()) ? refuse(400, "no") : good,
    );
    expect(result).toMatchObject({ status: "done", usage: { requests: 1, inputTokens: 100, outputTokens: 20 } });
    expect(result.comments).toEqual([{ ...FINDING, endLine: undefined }]);
    expect(result.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  });

  test.each([
    ["no body", {}, "empty"],
    ["no text", says(""), "empty"],
    ["half an object", says(answerOf(FINDING).slice(0, 40)), "not complete JSON"],
    ["another shape", says("{}"), "schema"],
    ["an answer cut at the limit", says(answerOf(), true), "cut off"],
  ])("a 200 with %s is a failure", async (_, reply, error) => {
    expect(await review(() => reply)).toMatchObject({ status: "failed", error: expect.stringContaining(error) });
  });

  test("fenced JSON is parsed", async () => {
    const fenced = `Here:\n\`\`\`json\n${answerOf({ ...FINDING, body: "```a```" })}\n\`\`\``;
    expect((await review(() => says(fenced))).comments).toHaveLength(1);
  });

  test("a 429 is retried twice, unless the wait is long, and then ends the review", async () => {
    expect((await review((_, count) => (count < 3 ? refuse(429, "slow") : good))).status).toBe("done");
    const limited = await review(() => refuse(429, "slow"), { packs: [pack, pack] });
    expect(limited).toMatchObject({ status: "failed", usage: { requests: 3 } });
    expect((await review(() => refuse(429, "slow", { "retry-after-ms": "3600000" }))).requests).toHaveLength(1);
  });

  test("an error never holds the key", async () => {
    const { error } = await review(() => refuse(401, `${KEY} is wrong`));
    expect(error).toContain("401");
    expect(error).not.toContain(KEY);
  });
});

const review = (...args) => reviewWith("openai", ...args);
const says = (...findings) => SAYS.openai(answerOf(...findings));

test.each(["max_tokens", "max_completion_tokens", "response_format"])("a server may refuse %s", async (field) => {
  expect((await review((body) => (field in body ? refuse(400, `Unknown: ${field}`) : says()))).status).toBe("done");
});

test("findings on code that was not shown are dropped", async () => {
  const unshown = [{ path: "other.ts" }, { line: 90 }, { endLine: 90 }, { line: 1.5 }, { side: "base", line: 3 }];
  const findings = [...unshown, { path: "src/cart.ts", line: 4 }].map((part) => ({ ...FINDING, ...part }));
  expect(await review(() => says(...findings))).toMatchObject({ dropped: 5, comments: [{ path: "src/cart.ts" }] });
});

test("a finding on a line that was removed from an edited function is kept, by its number at base", async () => {
  const run = (...lines) => `export function run() {\n${lines.map((name) => `  ${name}();\n`).join("")}}\n`;
  const { result, markdown } = await contextOf(
    { "a.ts": run("open", "lock", "read") },
    { "a.ts": run("open", "read") },
  );
  const at = (line) => ({ ...FINDING, path: "a.ts", side: "base", line });
  expect(await review(() => says(at(2), at(3), at(4)), { packs: [{ result, markdown }] })).toMatchObject({
    dropped: 2,
    comments: [{ side: "base", line: 3 }],
  });
});

test("a failed pack and the cap make a review partial", async () => {
  const reply = (_, count) => (count === 1 ? SAYS.openai("") : says(FINDING));
  const result = await review(reply, { packs: [pack, pack, pack, pack] }, { maxRequests: 3 });
  expect(result).toMatchObject({ status: "partial", comments: [{ line: 2 }], usage: { requests: 3 } });
  expect(result.error).toMatch(/^2 of 4 packs.*empty.*cap is 3/);
});

test("inputs are marked as data, masked and well formed", async () => {
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const { requests } = await review(() => says(), { title: "\ud800", description: token, instructions: "Mind tax." });
  const [system, user] = requests[0].body.messages.map(({ content }) => content);
  const [tag] = /review-data/.exec(system);
  expect(user).toContain(`<${tag} name="instructions">\nMind tax.\n</${tag}>`);
  expect(user).not.toContain(token);
  expect(user.isWellFormed()).toBe(true);
});

test("a model's words are no workflow command or terminal escape", async () => {
  const text = reviewText(await review(() => says({ ...FINDING, body: "a\n::error::b ##[error]c \x1b[2J" })));
  expect(text).not.toMatch(/^\s*::|##\[/m);
  expect(text).not.toContain("\x1b");
});

test("long instructions are sent whole", async () => {
  const { requests } = await review(() => says(), {
    instructions: `${"Mind the tax. ".repeat(700)}Mind the last rule.`,
  });
  expect(requests[0].body.messages[1].content).toContain("Mind the last rule.");
});

test("one cap leaves the others as they are", () => {
  const settingsWith = (name) => modelSettingsFrom({ DIFFHALO_MODEL: "m", [`DIFFHALO_MODEL_${name}`]: "1" });
  expect(settingsWith("MAX_REQUESTS").maxTurns).toBe(12);
  expect(settingsWith("MAX_TURNS")).toMatchObject({ maxTotalTokens: 1_000_000, maxPullTokens: 3_000_000 });
});

test("settings need a model, and refuse what cannot work", () => {
  expect(modelSettingsFrom({ DIFFHALO_MODEL: " ", OPENAI_API_KEY: KEY })).toBeUndefined();
  expect(modelSettingsFrom({ DIFFHALO_MODEL: "claude-x" })).toMatchObject({ provider: "anthropic", maxRequests: 4 });
  for (const name of ["URL", "PROVIDER", "MAX_REQUESTS", "TIMEOUT", "DEADLINE", "WORKSPACE", "PULL_TOKENS"].map(
    (end) => `DIFFHALO_MODEL_${end}`,
  )) {
    expect(() => modelSettingsFrom({ DIFFHALO_MODEL: "m", [name]: "0" })).toThrow(name);
  }
});
