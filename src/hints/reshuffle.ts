// Tells the removed lines that hold no fix to carry over: they only move to another function, or take a local's new name.

import { codeLinesOf, type EditSet } from "../change/edit-set.ts";
import type { Edit } from "../change/substance.ts";
import { lexemesOf } from "../text/lexemes.ts";
import { linesFrom } from "../text/lines.ts";
import { namesIn } from "../text/words.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { holderOf, isLocal } from "../workspace/symbols.ts";

const MAX_LINES = 500;

export interface TwoSidedEdit extends Edit {
  head: SourceFile;
  base: SourceFile;
}

/** A line that gains a guard in its own function is no such line. Nor is one that moves to another file, to be shared. */
export function isReshuffled(edit: TwoSidedEdit, line: number, edits: EditSet): boolean {
  const { head, base } = edit;
  const file = edits.fileOf(head);
  const wording = wordingOf(base.codeOn(line));
  const written = file ? codeLinesOf(file, "head").slice(0, MAX_LINES) : [];
  const copies = written.filter((at) => wordingOf(head.codeOn(at)) === wording);
  const isElsewhere = (at: number) => holderOf(head.symbolAt(at))?.name !== holderOf(base.symbolAt(line))?.name;
  return (copies.length > 0 && copies.every(isElsewhere)) || renamesLocal(edit, line);
}

/** Brackets and `else` come and go as code moves between blocks. */
function wordingOf(code: string): string {
  return lexemesOf([code])
    .filter((lexeme) => !/^([{};]|else)$/.test(lexeme))
    .join(" ");
}

function renamesLocal({ head, base, added }: TwoSidedEdit, line: number): boolean {
  const was = lexemesOf([base.codeOn(line)]);
  return added.slice(0, MAX_LINES).some((at) => {
    const is = lexemesOf([head.codeOn(at)]);
    const holder = head.symbolAt(at);
    if (is.length !== was.length || holder?.kind !== "function") return false;
    // A local that stays in use was not renamed: the edit picks another one.
    const isGone = (name: string) =>
      base.symbolsNamed(name).some(isLocal) &&
      !linesFrom(holder.line, holder.end).some((other) => namesIn(head.codeOn(other)).includes(name));
    return was.every((lexeme, index) => lexeme === is[index] || isGone(lexeme));
  });
}
