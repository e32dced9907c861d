import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { reviewPacks } from "../../src/review/review.ts";
import { modelSettingsFrom } from "../../src/review/settings.ts";
import { eventsOf } from "./streams.ts";

export const KEY = "operators-own-key";
export const FINDING = {
  ...{ path: "src/price.ts", line: 2, endLine: null, side: "head", severity: "high" },
  ...{ title: "Wrong rate", body: "It is 19%." },
};
export const answerOf = (...findings) => JSON.stringify({ findings });
export const refuse = (status, message, headers = {}) => ({ status, headers, body: { error: { message } } });

export const SAYS = {
  openai: (content, isCut = false) => ({
    body: {
      choices: [{ message: { role: "assistant", content }, finish_reason: isCut ? "length" : "stop" }],
      usage: { prompt_tokens: 100, completion_tokens: 20 },
    },
  }),
  responses: (text, isCut = false) => ({
    body: {
      object: "response",
      status: isCut ? "incomplete" : "completed",
      error: null,
      incomplete_details: isCut ? { reason: "max_output_tokens" } : null,
      output: [
        { type: "reasoning", summary: [] },
        { type: "message", phase: "commentary", content: [{ type: "output_text", text: "Let me see." }] },
        { type: "message", content: [{ type: "output_text", text }] },
      ],
      usage: { input_tokens: 100, output_tokens: 20 },
    },
  }),
  anthropic: (text, isCut = false) => ({
    body: {
      content: [
        { type: "thinking", thinking: "Let me see." },
        { type: "text", text },
      ],
      stop_reason: isCut ? "max_tokens" : "end_turn",
      usage: { input_tokens: 100, output_tokens: 20 },
    },
  }),
};

/**
 * `reply` gets each request's body, its number, and the request. A good reply is streamed if that was asked, unless it
 * is `plain`. One with `stalls` sends only its headers, and one with `write` writes its own response.
 */
export async function modelServer(reply) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = await json(request);
    requests.push({ url: request.url, headers: request.headers, body: sent });
    const { status = 200, headers, body, stalls, plain, write } = reply(sent, requests.length, request);
    if (write) return write(response);
    const events = status === 200 && sent.stream && !plain && eventsOf(body, sent);
    const type = events ? "text/event-stream" : "application/json";
    response.writeHead(status, { "content-type": type, "retry-after-ms": "1", ...headers });
    if (stalls) response.flushHeaders();
    else response.end(events ? events.join("") : typeof body === "string" ? body : JSON.stringify(body));
  });
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { requests, url: `http://127.0.0.1:${server.address().port}` };
}

/** One pack that shows the line which `FINDING` cites, made without running the engine. */
export const packOf = (markdown = "return net * 1.21;") => ({
  markdown,
  result: { fragments: [{ path: FINDING.path, side: "head", ranges: [[1, 3]] }], files: [], omitted: [] },
});

/** A review by a server that answers with `reply`, at `path`. The rest are settings, as `DIFFHALO_MODEL_` variables. */
export async function reviewBy(reply, { path = "", packs = [packOf()], signal, deadlineMs, tools, ...variables } = {}) {
  const { url, requests } = await modelServer(reply);
  const named = Object.entries({ URL: url + path, KEY, MAX_TURNS: "1", ...variables }).map(([end, value]) => [
    `DIFFHALO_MODEL_${end}`,
    value,
  ]);
  const settings = modelSettingsFrom({ DIFFHALO_MODEL: "m", ...Object.fromEntries(named) });
  return { ...(await reviewPacks({ packs, tools }, { ...settings, deadlineMs }, signal)), requests };
}
