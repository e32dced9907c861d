// What the change adds that may stand in for a lost name: namesakes, and code whose effect we cannot read.

import { areKin } from "../../../languages/language.ts";
import { stemOf } from "../../../languages/paths.ts";
import { fold } from "../../../names/family.ts";
import { namesIn, wholeWord } from "../../../text/words.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import { ANNOTATION } from "../inspection/added-lines.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { type Doubts, LIKELY, UNCHECKED } from "./doubt.ts";

/** Source that we do not parse, and that is compiled into, or together with, code that we do. */
export const UNPARSED_SOURCE =
  /\.(inc|in|def|cmake|s|asm|m|mm|cu|yy?|ll?|pyx|px[di]|razor|cshtml|a?xaml|vb|fs|tt|groovy|clj|aj|g4|proto|thrift|fbs|templ|coffee|res|elm|erb|j2|tmpl)$/i;

/** Whether the change declares the name again, or writes it into `home` in any spelling, as `_title` stands for `Title`. */
export function isNamedAgain(inquiry: Inquiry, name: string, home: SourceFile): boolean {
  const isUse = (line: number) => home.referencesOn(line).some((use) => use.name === name);
  const lines = [...(inquiry.edits.fileOf(home)?.added ?? [])];
  home.reveal(lines);
  return (
    inquiry.added.definitionsOf(name).length > 0 ||
    lines.some((line) => !isUse(line) && namesIn(home.line(line)).some((word) => fold(word) === fold(name)))
  );
}

/** An added line has the name in a way that we did not understand: in a macro, an annotation or a language that we do not parse. */
export function doubtsFromAddedText(inquiry: Inquiry, name: string, home: SourceFile): Doubts {
  const word = new RegExp(wholeWord(name));
  return inquiry.added.withUnreadName(name).map(({ path, language, code }) => {
    if (!language) return (UNPARSED_SOURCE.test(path) || isUnparsedPart(inquiry, path, home)) && UNCHECKED;
    if (!areKin(language, home.language)) return false;
    return word.test(ANNOTATION.test(code) ? code : code.replace(/"[^"]*"|'[^']*'/g, "")) && LIKELY;
  });
}

/** Code that was too large or too strange to parse, or a file that `home` includes. */
function isUnparsedPart({ workspace }: Inquiry, path: string, home: SourceFile): boolean {
  const includes = (line: string) => /\binclude/.test(line) && line.includes(`${stemOf(path)}.`);
  const lines = (home.side === "head" ? home : workspace.counterpart(home))?.lines ?? [];
  return areKin(workspace.languageAt(path), home.language) || lines.some(includes);
}
