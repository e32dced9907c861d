// Finds source that was read, but not as its compiler reads it, so that a break in it could not be seen.

import { isUtf8 } from "node:buffer";
import { areKin } from "../../../languages/language.ts";
import { UNDECODED } from "../../../repo/decode.ts";
import { lexemesOf } from "../../../text/lexemes.ts";
import { linesFrom } from "../../../text/lines.ts";
import { literally } from "../../../text/patterns.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { SOURCE_KINDS, type Unchecked, unread } from "./unchecked.ts";

const NOT_UTF8 = "a name that is not UTF-8";
const LONE_CR = "lines that end in CR alone";
const NOT_ASCII = /\P{ASCII}+/gu;

/** Among the files that the change and the checks have opened, and those that they could not know to open. */
export function misreadSource(workspace: Workspace): Unchecked[] {
  const earlier = workspace.filesOpened("base");
  const files = [...earlier, ...workspace.filesOpened("head")].filter((file) => file.language);
  const reasons = new Map(earlier.flatMap((file) => undecodedUsers(file, workspace)).map((path) => [path, NOT_UTF8]));
  for (const file of files) {
    const bytes = workspace.snapshot(file.side).files.get(file.path)?.bytes;
    if (file.lines.some((text) => text.trim().includes("\r"))) reasons.set(file.path, LONE_CR);
    else if (bytes && !isUtf8(bytes) && hasUndecodedName(file)) reasons.set(file.path, NOT_UTF8);
  }
  return Array.from(reasons, ([path, reason]) => unread(path, reason, SOURCE_KINDS));
}

/** In a comment or a string such bytes do no harm. In a name, the parser stumbles or takes two names for one. */
function hasUndecodedName(file: SourceFile): boolean {
  const lines = linesFrom(1, file.lines.length).filter((line) => file.line(line).includes(UNDECODED));
  file.reveal(lines);
  const named = [
    ...file.symbols.filter(({ kind }) => kind !== "test"),
    ...lines.flatMap((at) => file.referencesOn(at)),
  ];
  return (
    named.some(({ name }) => name.includes(UNDECODED)) ||
    (file.hasSyntaxErrors && lines.some((line) => lexemesOf([file.codeOn(line)]).includes(UNDECODED)))
  );
}

/** Files in another encoding that may spell one of this file's names, which no search for that name would find. */
function undecodedUsers({ symbols, language }: SourceFile, workspace: Workspace): string[] {
  const spellings = symbols
    .filter(({ name, kind }) => kind !== "test" && name.search(NOT_ASCII) >= 0)
    .map(({ name }) => literally(name).replace(NOT_ASCII, `${UNDECODED}+`));
  if (spellings.length === 0) return [];
  const pattern = new RegExp(`(?<![\\w${UNDECODED}])(?:${spellings.join("|")})(?![\\w${UNDECODED}])`);
  const { after } = workspace;
  return [...after.files.values()]
    .filter(({ path, bytes }) => areKin(workspace.languageAt(path), language) && !isUtf8(bytes))
    .filter(({ path }) => pattern.test(after.text(path) ?? ""))
    .map(({ path }) => path);
}
