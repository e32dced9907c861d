// Writes a replay in any of its formats.

import { visibleJson } from "../visible.ts";
import type { Replay } from "./replay.ts";
import { MARKDOWN, PLAIN, replayText } from "./text.ts";

export async function formatReplay(replay: Replay, format: "text" | "markdown" | "json" | "html"): Promise<string> {
  if (format === "json") return visibleJson(replay);
  // The highlighter loads only for this format.
  if (format === "html") return (await import("./page.ts")).replayPage(replay);
  return replayText(replay, format === "markdown" ? MARKDOWN : PLAIN);
}
