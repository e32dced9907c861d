// Writes what a reader needs to judge the statements about one change.
import { clip } from "../../src/text/wording.ts";
import { git, gitLines, NO_LOCKFILES, shortDiff } from "../git.ts";
import type { Statement } from "./statements.ts";

const SHOWN = { diffLines: 140, width: 160, roundLead: 7, message: 400 };

export function sheetOf(dir: string, { base, head }: { base: string; head: string }, statements: Statement[]): string {
  return [
    `======== ${base.slice(0, 10)}..${head.slice(0, 10)}`,
    clip(git(dir, ["log", "-1", "--format=%B", head]), SHOWN.message),
    shortDiff(dir, ["diff", "-U2", base, head, "--", ...NO_LOCKFILES], SHOWN),
    ...statements.map(({ key, text, place }) =>
      place ? `LEAD ${key}: ${text}\n${codeRound(dir, head, place)}` : `SENTENCE ${key}: ${text}`,
    ),
    "",
  ].join("\n\n");
}

function codeRound(dir: string, head: string, place: string): string {
  const [, path, line] = /^(.*):(\d+)$/.exec(place) ?? [];
  return gitLines(dir, "--literal-pathspecs", "grep", "-hn", "", head, "--", path ?? "")
    .filter((_, index) => Math.abs(index + 1 - Number(line)) <= SHOWN.roundLead)
    .map((text) => `    ${clip(text, SHOWN.width)}`)
    .join("\n");
}
