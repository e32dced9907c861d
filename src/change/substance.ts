// Tells the edits that change what the program does from those to its comments, its layout and the prose beside it.

import { classify } from "../files/classify.ts";
import { UNDECODED } from "../repo/decode.ts";
import type { FileChange } from "../repo/file-change.ts";
import type { Hunk } from "../repo/hunks.ts";
import { indentOf } from "../syntax/blocks.ts";
import { lexemesOf } from "../text/lexemes.ts";
import { linesFrom } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";

/** A hunk that changes code or a setting, with those of its lines that hold any. */
export interface Edit {
  hunk: Hunk;
  /** Line numbers in head. */
  added: number[];
  /** Line numbers in base. */
  removed: number[];
}

/** Pins a step of a workflow to a version. What it runs lies outside the repository. */
const PINNED_ACTION = /(\buses:\s+["']?[\w./-]+)@.*/;

export function substanceOf({ path, hunks }: FileChange, head?: SourceFile, base?: SourceFile): Edit[] {
  const { format, isRecord, isListOfPeople } = classify(path);
  if (format === "doc" || isRecord || isListOfPeople) return [];
  return hunks.flatMap((hunk) => {
    const added = codeLines(head, hunk.headStart, hunk.added);
    const removed = codeLines(base, hunk.baseStart, hunk.removed);
    return meaningOf(head, added) === meaningOf(base, removed) ? [] : { hunk, added, removed };
  });
}

function codeLines(file: SourceFile | undefined, first: number, count: number): number[] {
  return linesFrom(first, first + count - 1).filter((line) => file?.codeOn(line).trim());
}

/** The code on these lines. What did not decode may be any byte, so in base it becomes a mark that head cannot hold. */
export function comparableCode(file: SourceFile, lines: number[]): string[] {
  return lines.map((line) => file.codeOn(line).replaceAll(UNDECODED, file.side === "base" ? "\udffd" : UNDECODED));
}

/** Equal for two stretches that differ only in comments and layout. */
function meaningOf(file: SourceFile | undefined, lines: number[]): string {
  if (!file || lines.length === 0) return "";
  const code = comparableCode(file, lines);
  // Where no parser says what a file is, its line breaks and its indentation may matter.
  if (!file.language) return code.map((text) => text.replace(PINNED_ACTION, "$1").trimEnd()).join("\n");
  const depths = file.language.indentsBlocks ? statementsIn(code).map(indentOf) : [];
  return [...depths, ...lexemesOf(code)].join(" ");
}

/** The lines that begin outside any bracket. */
function statementsIn(code: string[]): string[] {
  let depth = 0;
  return code.filter((text) => {
    const begins = depth <= 0;
    for (const lexeme of lexemesOf([text])) depth += Number("([{".includes(lexeme)) - Number(")]}".includes(lexeme));
    return begins;
  });
}
