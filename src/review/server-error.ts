// Finds the error in a model server's answer, whatever its shape. The SDKs know only their own makers'.

import { unique } from "../collections.ts";
import { jsonIn } from "../text/json.ts";
import { isRecord } from "./protocol.ts";

export interface ServerError {
  status: number;
  message: string;
  code?: unknown;
}

/** Groq's code for a reply that it threw away, since a tool call in it was malformed. */
export const MALFORMED_CALL = "tool_use_failed";

/** Where servers explain themselves. Not `input`, in which some quote the whole request. */
const TELLING_FIELDS = ["error", "message", "detail", "loc", "msg", "param", "metadata", "raw"];
/** How a stream names the failures that pass. */
const OUTAGE = /^(overloaded|api|server|rate_limit)_(error|exceeded)$/;

export function isEventStream(text: string): boolean {
  return /^data:/m.test(text);
}

/** Undefined when the answer is a reply. */
export function errorIn({ ok, status }: Pick<Response, "ok" | "status">, text: string): ServerError | undefined {
  // Gemini wraps its error in a list.
  const bodies = isEventStream(text) ? eventsIn(text) : [jsonIn(text)].flat().slice(0, 1);
  if (ok && bodies.length > 0 && !bodies.some(isFailure)) return undefined;
  const body = bodies.find(isFailure) ?? bodies[0];
  const { code, type, status_code } = [isRecord(body) && body.error, body].find(isRecord) ?? {};
  const message = complaintIn(body) || text.trim() || "with no reason given";
  if (!ok) return { status, message, code };
  // A server that has already sent its 200 puts the real status in the body. Without one, nothing is retried.
  const stated = [code, status_code].find((value) => /^[45]\d\d$/.test(String(value)));
  const implied = [code, type].some((name) => OUTAGE.test(String(name))) ? 503 : 400;
  return { status: Number(stated ?? implied), message: `(sent as ${status}) ${message}`, code };
}

/** The Responses API puts its error inside the event's response. */
function eventsIn(stream: string): unknown[] {
  const events = (stream.match(/(?<=^data:).*/gm) ?? []).map(jsonIn).filter(isRecord);
  return events.map((event) => (isRecord(event.response) ? event.response : event));
}

function isFailure(body: unknown): boolean {
  return !isRecord(body) || Boolean(body.error) || body.object === "error" || body.type === "error";
}

/** The words of an error, from any depth, or "". */
export function complaintIn(value: unknown): string {
  return unique(wordsIn(value)).join(": ");
}

function wordsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  if (isRecord(value)) return TELLING_FIELDS.flatMap((name) => wordsIn(value[name]));
  return typeof value === "string" && value ? [value] : [];
}
