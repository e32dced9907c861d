// Writes a replay for a terminal, or as Markdown.

import { isFindingKind } from "../config/options.ts";
import { inertBlock, inertSentence, inertSpan } from "../pull/report/inert-text.ts";
import { placesToCheck } from "../render/leads.ts";
import { describePlace } from "../report/place.ts";
import { logText, visible } from "../visible.ts";
import { exhibitsOf } from "./exhibits.ts";
import type { AnalysedChange, PastChange, Replay } from "./replay.ts";
import { asidesOf, headingOf, periodOf, sectionsOf, stopOf, verdictLines } from "./wording.ts";

/** `quote`, `sentence` and `block` make the repository's text safe. */
interface Style {
  heading(level: number, text: string): string;
  quote(text: string): string;
  sentence(text: string): string;
  block(lines: string[]): string;
}

export const PLAIN: Style = {
  heading: (level, text) => (level === 2 ? `${text}\n${"-".repeat(text.length)}` : text),
  quote: logText,
  sentence: logText,
  // With the bar, code that starts with `::` does not start the line, where a CI runner would obey it.
  block: (lines) => lines.map((line) => `   | ${logText(line.replaceAll("\t", "    "))}`.trimEnd()).join("\n"),
};

export const MARKDOWN: Style = {
  heading: (level, text) => `${"#".repeat(level)} ${text}`,
  quote: inertSpan,
  sentence: inertSentence,
  block: (lines) => inertBlock(lines.join("\n"), "diff"),
};

export function replayText(replay: Replay, style: Style): string {
  const [headline, ...verdict] = verdictLines(replay);
  const { spoken, silent, failed } = sectionsOf(replay);
  const list = (items: string[]) => items.map((item) => `- ${item}`).join("\n");
  const section = (title: string, body: string) => (body ? [style.heading(2, title), body] : []);
  const quiet = (change: AnalysedChange) => [labelOf(change, style), ...asideLines(change, style)].join(" · ");
  const blocks = [
    style.heading(1, headline),
    list([...verdict, periodOf(replay), ...replay.notes.map(style.sentence)]),
    ...section(spoken.title, spoken.changes.flatMap((change) => spokenBlocks(change, style)).join("\n\n")),
    ...section(silent.title, list(silent.changes.map(quiet))),
    ...section(
      failed.title,
      list(failed.changes.map((one) => `${labelOf(one, style)}: ${style.sentence(one.error)}.`)),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function labelOf(change: PastChange, { quote }: Style): string {
  return `${change.head.slice(0, 7)} ${change.date} ${quote(headingOf(change))}`;
}

function spokenBlocks(change: AnalysedChange, style: Style): string[] {
  const leads = placesToCheck(change).flatMap((lead, index, all) => {
    const code = exhibitsOf(lead, all[index - 1]).flatMap(({ caption, rows }) => [
      `@@ ${visible(caption)}`,
      ...rows.map(({ mark, text }) => mark + text),
    ]);
    const sentence = `${index + 1}. ${style.quote(describePlace(lead))}${isFindingKind(lead.kind) ? ":" : ""} ${style.sentence(lead.message)}. [${lead.kind}]`;
    return [sentence, code.length > 0 ? style.block(code) : ""];
  });
  return [style.heading(3, labelOf(change, style)), stopOf(change), ...leads, ...asideLines(change, style)].filter(
    Boolean,
  );
}

function asideLines(change: AnalysedChange, { quote }: Style): string[] {
  return asidesOf(change, quote).map(({ topic, text }) => `${topic}: ${text}`);
}
