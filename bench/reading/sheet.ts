// Writes what a reader needs to judge the statements about one change.
import { clip } from "../../src/text/wording.ts";
import { git, gitLines } from "../git.ts";
import type { Statement } from "./statements.ts";

const SHOWN = { diffLines: 140, width: 160, roundLead: 7, message: 400 };

export function sheetOf(dir: string, { base, head }: { base: string; head: string }, statements: Statement[]): string {
  const diff = gitLines(dir, "diff", "-U2", base, head, "--", ".", ":!*lock*").filter(
    (line) => !/^(diff --git|index |--- )/.test(line),
  );
  const cut = diff.length > SHOWN.diffLines ? [`(${diff.length - SHOWN.diffLines} more lines)`] : [];
  return [
    `======== ${base.slice(0, 10)}..${head.slice(0, 10)}`,
    clip(git(dir, ["log", "-1", "--format=%B", head]), SHOWN.message),
    [...diff.slice(0, SHOWN.diffLines), ...cut].map((line) => clip(line, SHOWN.width)).join("\n"),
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
