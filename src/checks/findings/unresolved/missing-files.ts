// An import of a file of the project that head does not have.

import { posix } from "node:path";
import type { ExpectedFile } from "../../../languages/language.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import { doubtsOfAbsentFile } from "../doubts/absent.ts";
import { LIKELY, possible, strongestOr } from "../doubts/doubt.ts";
import { doubtsOfBuild } from "../doubts/lost-files.ts";
import { doubtsOfUse } from "../doubts/precautions.ts";
import { isUsedElsewhere } from "../doubts/precedents.ts";
import type { Inquiry, Suspicion } from "../inspection/inquiry.ts";
import { isLibrary } from "./unlisted-packages.ts";
import type { WrittenImport } from "./written.ts";

export function missingFile(inquiry: Inquiry, file: SourceFile, written: WrittenImport): Suspicion | undefined {
  const { workspace } = inquiry;
  const { specifier, line, meant } = written;
  const { language } = file;
  const expectedOf = (other: SourceFile, one: string) =>
    language && workspace.modules.on("head", language).expected?.(one, other.path, other.lines);
  const searched = meant === undefined ? undefined : { path: specifier, unless: `the search path leads to ${meant}` };
  const expected: ExpectedFile | undefined = expectedOf(file, specifier) ?? searched;
  if (!expected || !language) return undefined;
  const { path, unless } = expected;
  const word = posix.basename(path).replace(/\.\w+$/, "");
  const importsIt = (other: SourceFile) => {
    const isMissing = (one: string) =>
      workspace.modules.on(other.side, language).resolve(one, other.path) === undefined;
    // Imports inside functions are known only once those are parsed.
    other.referencesTo(word);
    return [...other.imports].some(
      (one) =>
        one.includes(word) &&
        ((unless && one === specifier) || expectedOf(other, one)?.path === path) &&
        isMissing(one),
    );
  };
  const lack = expected.isNamespace ? "no file declares that namespace" : "the repository has no such file";
  return {
    file,
    line,
    subject: path,
    message: `${specifier} is imported here, but ${meant ? `since this file moved it no longer leads to ${meant}` : lack}`,
    doubt: strongestOr(
      [
        ...doubtsOfUse({ file, line }, word),
        ...doubtsOfAbsentFile(inquiry, file, path, meant),
        ...doubtsOfBuild(inquiry, file, path),
        unless && (isLibrary(inquiry, file, specifier) ? LIKELY : possible(unless)),
      ],
      () => isUsedElsewhere(inquiry, file, word, importsIt),
    ),
  };
}
