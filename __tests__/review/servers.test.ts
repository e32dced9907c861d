// How real model servers differ, in the shapes that their makers and users have published.

import { expect, test } from "vitest";
import { countTokens } from "../../src/text/tokens.ts";
import { answerOf, FINDING, KEY, packOf, refuse, reviewBy, SAYS } from "./model-server.ts";

const ANSWER = answerOf(FINDING);
const GOOD = SAYS.openai(ANSWER);
const DONE = { status: "done", comments: [{ line: 2 }] };
const failed = (text) => ({ status: "failed", error: expect.stringContaining(text) });
const withChoice = (choice) => ({ body: { choices: [{ ...GOOD.body.choices[0], ...choice }] } });

const forbidden = (field) => [{ type: "extra_forbidden", loc: ["body", field], msg: "Not permitted", input: 1 }];
const gemini = (message) => ({ status: 400, body: [{ error: { code: 400, message, status: "INVALID_ARGUMENT" } }] });
const REFUSALS = {
  Mistral: (field) => ({ status: 422, body: { object: "error", message: { detail: forbidden(field) }, param: null } }),
  FastAPI: (field) => ({ status: 422, body: { detail: forbidden(field) } }),
  vLLM: (field) => ({ status: 400, body: { object: "error", message: `Unknown: ${field}`, code: 400 } }),
  Gemini: (field) => gemini(`Unknown name "${field}"`),
  "OpenAI's param": (param) => ({ status: 400, body: { error: { message: "Unsupported.", param } } }),
  OpenRouter: (field) => ({ status: 400, body: { error: { message: "Provider error", metadata: { raw: field } } } }),
  "a 200": (field) => ({ body: { error: `Unknown: ${field}` } }),
  "a new shape": (field) => ({ status: 400, body: { problems: [field] } }),
};

test.each(Object.entries(REFUSALS))("an error in the shape of %s is reported, and acted on", async (_, refusal) => {
  expect(await reviewBy(() => refusal("colour"))).toMatchObject(failed("colour"));
  const result = await reviewBy((body) => {
    const field = ["max_completion_tokens", "response_format"].find((name) => name in body);
    return field ? refusal(field) : GOOD;
  });
  expect(result).toMatchObject({ ...DONE, usage: { requests: 3 } });
  expect(result.requests[2].body.max_tokens).toBe(16_000);
});

test.each(["Gemini", "Mistral"])("no chat is stored, and %s may refuse to be told so", async (server) => {
  const { requests, ...result } = await reviewBy((body) => ("store" in body ? REFUSALS[server]("store") : GOOD));
  expect(result).toMatchObject({ ...DONE, usage: { inputTokens: 100, outputTokens: 20 } });
  expect(requests.map(({ body }) => body.store)).toEqual([false, undefined]);
});

test("reasoning that xAI counts only in the total is counted", async () => {
  const usage = { prompt_tokens: 32, completion_tokens: 9, total_tokens: 135 };
  expect((await reviewBy(() => using(GOOD, usage))).usage).toEqual({ requests: 1, inputTokens: 32, outputTokens: 103 });
});

test("an error that quotes the request is neither repeated nor taken for a refused field", async () => {
  const result = await reviewBy((input) => ({ status: 422, body: { detail: [{ msg: "Too long", input }] } }));
  expect(result).toMatchObject({ error: "422 Too long", usage: { requests: 1 } });
});

test.each([
  ["openai", { error: { code: 402, message: "No credit" } }, "No credit"],
  ["openai", { ...GOOD.body, error: { message: "No credit" } }, "No credit"],
  ["openai", withChoice({ finish_reason: "error", error: { message: "No credit" } }).body, "No credit"],
  ["openai", withChoice({ finish_reason: "error" }).body, "stopped: error"],
  ["openai", withChoice({ finish_reason: "model_length" }).body, "cut off"],
  ["openai", "<html>Sign in</html>", "Sign in"],
  ["anthropic", { type: "error", error: { type: "billing_error", message: "No credit" } }, "No credit"],
])("a 200 that holds an error fails with its words (%s, %#)", async (PROVIDER, body, words) => {
  expect(await reviewBy(() => ({ body }), { PROVIDER })).toMatchObject(failed(words));
});

test("an outage inside a 200 is retried", async () => {
  const outage = { body: { error: { code: 502, message: "Down" } } };
  expect(await reviewBy((_, count) => (count === 1 ? outage : GOOD))).toMatchObject(DONE);
});

test("content may be a list of parts, of which only text counts", async () => {
  const thinking = { type: "thinking", thinking: [{ type: "text", text: answerOf() }] };
  const parts = [ANSWER.slice(0, 9), ANSWER.slice(9)].map((text) => ({ type: "text", text }));
  expect(await reviewBy(() => SAYS.openai([thinking, ...parts]))).toMatchObject(DONE);
});

test("the schema has no union, which Gemini refuses, and is left out if Gemini refuses more", async () => {
  const refusing = (pattern) => (body) =>
    pattern.test(JSON.stringify(body.response_format))
      ? gemini("Unknown name at 'generation_config.response_schema.properties[0].value.items'")
      : GOOD;
  expect(await reviewBy(refusing(/"type":\[|anyOf|\$schema/))).toMatchObject({ ...DONE, usage: { requests: 1 } });
  expect(await reviewBy(refusing(/additionalProperties/))).toMatchObject({ ...DONE, usage: { requests: 2 } });
});

const DEPLOYMENT = "/openai/deployments/m";
const VERSION = "?api-version=2025-04-01-preview";

test.each(["", "/", "/chat/completions"])("Azure's URL may end in '%s', and keeps its query", async (end) => {
  const { requests } = await reviewBy(() => GOOD, { path: DEPLOYMENT + end + VERSION });
  expect(requests).toMatchObject([{ url: `${DEPLOYMENT}/chat/completions${VERSION}`, headers: { "api-key": KEY } }]);
});

test.each([
  [404, "This model is only supported in v1/responses and not in v1/chat/completions.", "/v1", "/v1/responses"],
  [404, "This is not a chat model and thus not supported in the v1/chat/completions endpoint.", "", "/responses"],
  [400, "model m is not accessible via the /chat/completions endpoint", "", "/responses"],
  [400, "The requested operation is unsupported.", "/openai/v1", "/openai/v1/responses"],
  [400, "The chatCompletion operation does not work", DEPLOYMENT + VERSION, `/openai/responses${VERSION}`],
])("after %i '%s', this pack and the next go to the Responses API", async (status, message, path, url) => {
  const reply = (body) => (body.messages ? refuse(status, message) : SAYS.responses(ANSWER));
  const result = await reviewBy(reply, { path, packs: [packOf(), packOf()] });
  expect(result).toMatchObject(DONE);
  const body = { store: false, max_output_tokens: 16_000, text: { format: { type: "json_schema", strict: true } } };
  expect(result.requests.slice(1)).toMatchObject([
    { url, body },
    { url, body },
  ]);
});

test("the Responses API may refuse the schema, or the task, and an unknown model is not sought there", async () => {
  const path = "/v1/responses";
  const plain = (body) => (body.text ? refuse(400, "'text.format' is not supported") : SAYS.responses(ANSWER));
  expect(await reviewBy(plain, { path })).toMatchObject(DONE);
  const output = [{ type: "message", content: [{ type: "refusal", refusal: "No." }] }];
  expect(await reviewBy(() => ({ body: { status: "completed", output } }), { path })).toMatchObject(failed("refusal"));
  expect((await reviewBy(() => refuse(404, "The model m does not exist"))).requests).toHaveLength(1);
});

test("Anthropic gets the workspace, and its absence is explained", async () => {
  const reply = (_, __, { headers }) =>
    headers["anthropic-workspace-id"] === "wrkspc_01"
      ? SAYS.anthropic(ANSWER)
      : refuse(400, "anthropic-workspace-id is required");
  expect(await reviewBy(reply, { PROVIDER: "anthropic", WORKSPACE: "wrkspc_01" })).toMatchObject(DONE);
  expect(await reviewBy(reply, { PROVIDER: "anthropic" })).toMatchObject(failed("DIFFHALO_MODEL_WORKSPACE"));
});

const CODE = "const total = price * rate;\n".repeat(800);
const CHINESE = "这个函数计算含税价格。\n".repeat(800);
const using = ({ body }, usage) => ({ body: { ...body, usage } });

test.each([
  ["a cut prompt", CODE, using(GOOD, { prompt_tokens: 4096 }), "partial"],
  ["a cut prompt and no findings", CODE, using(SAYS.openai(answerOf()), { prompt_tokens: 2050 }), "partial"],
  ["a cut prompt and no JSON", CODE, using(SAYS.openai("Nice code!"), { prompt_tokens: 2050 }), "failed"],
  ["another tokenizer", CODE, using(GOOD, { prompt_tokens: countTokens(CODE) }), "done"],
  ["one that suits the script", CHINESE, using(GOOD, { prompt_tokens: 0.6 * countTokens(CHINESE) }), "done"],
  ["no count", CODE, using(GOOD, undefined), "done"],
  ["a count of 0", CODE, using(GOOD, { prompt_tokens: 0 }), "done"],
  ["Anthropic's cut prompt", CODE, using(SAYS.anthropic(ANSWER), { input_tokens: 2050 }), "partial"],
  [
    "Anthropic's cache",
    CODE,
    using(SAYS.anthropic(ANSWER), { input_tokens: 9, cache_read_input_tokens: 7000 }),
    "done",
  ],
])("reported usage is compared with what was sent: %s", async (name, text, reply, status) => {
  const PROVIDER = name.startsWith("Anthropic") ? "anthropic" : "openai";
  const result = await reviewBy(() => reply, { packs: [packOf(text)], PROVIDER });
  expect(result.status).toBe(status);
  expect(/read only [\d,]+ .*context window/.test(result.error)).toBe(status !== "done");
});
