// What Claude Code, Codex, Cursor and Gemini CLI tell a hook when they stop, and the reply that sends each back to work.

import * as z from "zod";
import { decodeBytes } from "../config/encoding.ts";
import { DiffhaloError } from "../errors.ts";

/** An event may hold the agent's whole last message. */
export const MOST_EVENT_BYTES = 16 * 2 ** 20;

const eventSchema = z.object({
  cwd: z.string().nullish(),
  stop_hook_active: z.boolean().nullish(),
  // The rest are Cursor's.
  status: z.string().nullish(),
  loop_count: z.number().nullish(),
  workspace_roots: z.array(z.string()).nullish(),
});

export interface StopEvent {
  /** Where the agent works, if it says. */
  folders: string[];
  /** False once a hook has sent the agent back, and when it was interrupted or failed. */
  maySendBack: boolean;
  reply(message: string): string;
}

export function readStopEvent(bytes: Buffer): StopEvent {
  const { cwd, stop_hook_active, status, loop_count, workspace_roots } = parse(bytes);
  const isCursor = Boolean(workspace_roots) || typeof loop_count === "number";
  return {
    folders: workspace_roots?.length ? workspace_roots : cwd ? [cwd] : [],
    maySendBack: !stop_hook_active && !loop_count && (status ?? "completed") === "completed",
    reply: (message) =>
      `${JSON.stringify(isCursor ? { followup_message: message } : { decision: "block", reason: message })}\n`,
  };
}

function parse(bytes: Buffer): z.infer<typeof eventSchema> {
  if (bytes.length > MOST_EVENT_BYTES) throw new DiffhaloError("bad-event", "standard input is over 16 MB");
  let json: unknown;
  try {
    json = JSON.parse(decodeBytes(bytes));
  } catch {
    // The parser's own words would quote the agent's conversation.
    throw new DiffhaloError("bad-event", "standard input is not JSON");
  }
  const { data, error } = eventSchema.safeParse(json);
  if (data) return data;
  const field = error.issues[0]?.path[0];
  const problem = field ? `the event's ${String(field)} has the wrong type` : "standard input is not a JSON object";
  throw new DiffhaloError("bad-event", problem);
}
