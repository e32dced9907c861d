import { ok } from "./replies.ts";
import { listen } from "./server.ts";

const LIMITS = { maxRequests: 2, maxTurns: 1, maxTotalTokens: 1e6, maxPullTokens: 3e6, silenceMs: 20_000 };

export const remark = (path, line, rest = {}) => ({
  ...{ path, line, endLine: null, side: "head", severity: "high" },
  ...{ title: `Wrong at ${line}`, body: "It is wrong.", ...rest },
});

/** An OpenAI-compatible server that gives its `answer`: findings, or a text as it is. Tests may replace that, and `fixed`. */
export async function startModel(answer) {
  const model = { answer, fixed: [], requests: [] };
  const origin = await listen(async ({ headers, body }) => {
    model.requests.push({ headers, text: body.toString() });
    await model.onRequest?.();
    const content =
      typeof model.answer === "string" ? model.answer : JSON.stringify({ findings: model.answer, fixed: model.fixed });
    return ok({
      choices: [{ finish_reason: "stop", message: { role: "assistant", content } }],
      usage: { prompt_tokens: 1200, completion_tokens: 34 },
    });
  });
  const url = `${origin}/v1`;
  const settings = { provider: "openai", model: "tiny", baseUrl: url, ...LIMITS };
  return Object.assign(model, { url, settings });
}
