// Facts about a language that the checks ask for, and that its settings only imply.

import type { Language } from "../../languages/language.ts";
import type { SourceFile } from "../../workspace/source-file.ts";

/** Each file is a module of its own, as in Python. */
export function hasFileModules(language: Language | undefined): boolean {
  return language !== undefined && language.indexStems.length > 0;
}

/** A module spans files, as a package of Go's does. */
export function hasPackages(language: Language | undefined): boolean {
  return language !== undefined && language.indexStems.length === 0;
}

/** A call may pass any number of arguments, as in plain JavaScript. */
export function ignoresArity({ language, path }: SourceFile): boolean {
  return language?.checks.ignoresArity?.test(path) ?? false;
}
