// The wording of replies to `/context` commands.

import { LEAST_BUDGET } from "../../config/options.ts";
import type { Result } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import type { Command } from "../command.ts";
import { inertName, inertSpan } from "./inert-text.ts";

export const NO_MODEL = "**diffhalo** did not review: no model is configured for this repository.";

const USAGE = `| Comment | Effect |
|---|---|
| \`/context\` | Puts the full report in the comment |
| \`/context 4000\` or \`/context --budget 4k\` | Replies within that many tokens (${LEAST_BUDGET} at least) |
| \`/context src/api.ts Client.fetch\` | Replies with the focus on those paths, globs or symbols |
| \`/context where is the timeout set?\` | Replies with the code that bears on the question |
| \`/context dismiss 2\` | Dismisses that lead for good; with no number, all that are shown |
| \`/context review\` | Asks the configured model for a review |
| \`/context help\` | Shows this table |`;

export function focusNote(result: Result, question?: string): string {
  const { asked = [], unmatched = [] } = result.focus ?? {};
  const list = (words: string[]) => words.map((word) => inertName(word)).join(", ");
  const found = asked.filter((word) => !unmatched.includes(word));
  const notes = [
    question && `Question: ${inertName(question)}`,
    found.length > 0 && `Focus: ${list(found)}.`,
    unmatched.length > 0 && `No path or symbol matches ${list(unmatched)}.`,
  ];
  return `> ${[...notes, `Budget: ${plural(result.budget, "token")}.`].filter(Boolean).join(" ")}\n\n`;
}

export function usageFor(command: Command): string {
  return command.is === "mistake" ? `**diffhalo** did not run: ${inertSpan(command.cause)}\n\n${USAGE}` : USAGE;
}

export function noSuchLead(words: string[]): string {
  const which = words.length > 0 ? ` ${words.slice(0, 5).map(inertName).join(", ")}` : "";
  return `**diffhalo** dismissed nothing: its comment shows no lead${which}. Name one by its number, its id or its place.`;
}
