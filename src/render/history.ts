import type { Result, ResultCommit } from "../report/result.ts";
import { plural } from "../text/wording.ts";
import { codeSpan } from "./markup.ts";

/** Subjects and references are code, so that pasting this on GitHub mentions nobody and links nothing. */
export function commitLine({ id, date, subject, paths, fixes, mentions }: ResultCommit): string {
  const others = mentions.filter((name) => !subject.includes(name));
  const notes = [
    `in ${paths.map(codeSpan).join(", ")}`,
    fixes.length > 0 && `fixes ${codeSpan(fixes.join(" "))}`,
    others.length > 0 && `see ${codeSpan(others.join(" "))}`,
  ];
  return `- ${id.slice(0, 7)} ${date} ${codeSpan(subject)} (${notes.filter(Boolean).join("; ")})`;
}

export function shallowNote({ window, shallow }: Result["history"]): string {
  return shallow ? `Shallow clone: ${plural(window, "commit")} of history.` : "";
}
