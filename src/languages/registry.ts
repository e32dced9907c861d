// Every language, and which one a file is written in.

import { posix } from "node:path";
import type { Grammar } from "../syntax/grammar.ts";
import { bash } from "./bash/bash.ts";
import { c } from "./c/c.ts";
import { cpp } from "./cpp/cpp.ts";
import { csharp } from "./csharp/csharp.ts";
import { go } from "./go/go.ts";
import { java } from "./java/java.ts";
import { kotlin } from "./kotlin/kotlin.ts";
import type { Language } from "./language.ts";
import { stemOf } from "./paths.ts";
import { php } from "./php/php.ts";
import { python } from "./python/python.ts";
import { ruby } from "./ruby/ruby.ts";
import { rust } from "./rust/rust.ts";
import { scala } from "./scala/scala.ts";
import { swift } from "./swift/swift.ts";
import { typescript } from "./typescript/typescript.ts";

const SHEBANG = /^#!\s*\S*\/(?:env\s+(?:-\S+\s+)*)?([\w.]+)/;

export const LANGUAGES: readonly Language[] = [
  typescript,
  python,
  go,
  java,
  rust,
  csharp,
  c,
  cpp,
  ruby,
  php,
  kotlin,
  swift,
  scala,
  bash,
];

const BY_ENDING = new Map(
  LANGUAGES.flatMap((language) =>
    Object.entries(language.grammars).map(([ending, grammar]) => [ending, { language, grammar }] as const),
  ),
);

/** `content` lets a script with no ending be known by its `#!` line. */
export function languageOf(path: string, content?: Buffer): { language: Language; grammar: Grammar } | undefined {
  const ending = posix.extname(path);
  if (ending !== "" || !content) return BY_ENDING.get(ending);
  const program = SHEBANG.exec(content.toString("latin1", 0, 100))?.[1];
  const language = LANGUAGES.find(({ interpreters }) => program && interpreters?.test(program));
  const [grammar] = Object.values(language?.grammars ?? {});
  return language && grammar && { language, grammar };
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
