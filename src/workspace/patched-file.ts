// A file as it would be with some splices applied, provided that they leave its syntax sound.

import { isWellFormed } from "../files/well-formed.ts";
import { SourceFile } from "./source-file.ts";
import { applySplices, type Splice } from "./splice.ts";
import type { Workspace } from "./workspace.ts";

/** Undefined where they add a syntax error. They must not overlap. */
export function patchedFile({ path, lines }: SourceFile, splices: Splice[], workspace: Workspace) {
  const versionWith = (some: Splice[]) =>
    new SourceFile(path, "head", applySplices(lines, some), workspace.languageAt(path));
  const errorsIn = (version: SourceFile) =>
    workspace.parseWhole(version)?.errors.length ?? Number(!isWellFormed(path, version.lines.join("\n")));
  const patched = versionWith(splices);
  const errors = errorsIn(patched);
  return errors > 0 && errors > errorsIn(versionWith([])) ? undefined : patched;
}
