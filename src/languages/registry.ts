import { posix } from "node:path";
import type { Grammar } from "../syntax/grammar.ts";
import type { Language } from "./language.ts";
import { stemOf } from "./paths.ts";
import { python } from "./python/python.ts";
import { typescript } from "./typescript/typescript.ts";

export const LANGUAGES: readonly Language[] = [typescript, python];

export function languageOf(path: string): { language: Language; grammar: Grammar } | undefined {
  const ending = posix.extname(path);
  for (const language of LANGUAGES) {
    const grammar = language.grammars[ending];
    if (grammar) return { language, grammar };
  }
  return undefined;
}

/** The word after a Markdown fence. Highlighters know most languages by their file ending. */
export function fenceInfo(path: string): string {
  return /\.([a-z][a-z0-9]{0,9})$/i.exec(path)?.[1]?.toLowerCase() ?? "";
}

/** The word by which other files name this one: its stem, or its folder's name for an index file. */
export function moduleNameOf(path: string): string {
  const stem = stemOf(path);
  return languageOf(path)?.language.indexStems.includes(stem) ? (path.split("/").at(-2) ?? stem) : stem;
}
