// A file that nothing loads is dead, and what it lacks breaks no build.

import { moduleNameOf } from "../../../languages/registry.ts";
import { wholeWord } from "../../../text/words.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import { hasFileModules } from "../../shared/language-traits.ts";
import type { Inquiry } from "../inspection/inquiry.ts";

const MAX_IMPORTING_FILES = 20;

export function isUnloaded(inquiry: Inquiry, file: SourceFile): boolean {
  if (!hasFileModules(file.language)) return false;
  return file.language?.checks.moduleDeclaration ? isUndeclared(inquiry, file) : losesLastImport(inquiry, file);
}

function isUndeclared({ workspace }: Inquiry, { path, language }: SourceFile): boolean {
  const parent = language && workspace.modules.on("head", language).resolve("super", path);
  if (!parent) return false;
  const name = moduleNameOf(path);
  const declaration = language.checks.moduleDeclaration?.(wholeWord(name));
  const declares = (other: string) => declaration?.test(workspace.after.text(other) ?? "");
  return !declares(parent) && !workspace.kinMentioning(name, language).some(declares);
}

/** One that was never imported may be where a program starts, so only the change can show that it is dead. */
function losesLastImport({ workspace, edits }: Inquiry, { path, language }: SourceFile): boolean {
  const name = moduleNameOf(path);
  const imports = (other?: SourceFile) => other !== undefined && workspace.modules.importedBy(other).has(path);
  const isDropped = edits.files.some(
    ({ base, removed }) =>
      base && [...removed].some((line) => base.line(line).includes(name)) && imports(workspace.open(base.path, "base")),
  );
  if (!isDropped) return false;
  const others = workspace.kinMentioning(name, language).filter((other) => other !== path);
  const mayLoad = (other: SourceFile | undefined) => !other || other.referencesTo(name).length > 0 || imports(other);
  return others.length <= MAX_IMPORTING_FILES && !others.some((other) => mayLoad(workspace.open(other)));
}
