// An import of a library that no manifest lists. Another package may bring it along, so this is never a finding.

import { bestFirst } from "../../../collections.ts";
import { isTestPath } from "../../../files/classify.ts";
import { isImport } from "../../../languages/line-looks.ts";
import { closeness, folderOf, stemOf } from "../../../languages/paths.ts";
import { linesWith } from "../../../text/lines.ts";
import { wholeWord } from "../../../text/words.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import { isOptional } from "../doubts/precautions.ts";
import { baseFilesWith } from "../doubts/precedents.ts";
import type { Inquiry, Suspicion } from "../inspection/inquiry.ts";
import type { WrittenImport } from "./written.ts";

export function unlistedPackage(
  inquiry: Inquiry,
  file: SourceFile,
  { specifier, line }: WrittenImport,
): Suspicion | undefined {
  const { workspace, edits } = inquiry;
  const { language } = file;
  const ecosystem = language?.checks.ecosystem;
  const name = ecosystem?.packageOf(specifier);
  if (!language || !ecosystem || !name || isLibrary(inquiry, file, specifier)) return undefined;
  const manifests = manifestsOf(inquiry, file).filter((path) => ecosystem.manifest.test(path));
  const [manifest] = bestFirst(manifests, (path) => closeness(path, file.path));
  if (!manifest || isOptional({ file, line }, name)) return undefined;

  const word = new RegExp(wholeWord(name));
  const names = (text: string) =>
    (isImport(text) && word.test(text)) || [`"${name}`, `'${name}`, `${name}::`].some((form) => text.includes(form));
  const wasUsed = baseFilesWith(inquiry, language, name).some(
    ({ path, side }) =>
      `/${path}`.startsWith(`/${scopeOf(manifest)}`) &&
      linesWith(workspace.snapshot(side).text(path), name).some(names),
  );
  // The change may add it under a name that does not resemble this one.
  const mayBeAdded = ecosystem.isLoose && manifests.some((path) => edits.fileAt(path)?.added.size);
  // A script or a test may put a folder of the project on the search path.
  const mayBeOurs = () =>
    workspace.paths.some(
      (path) =>
        (stemOf(path) === name || `/${path}`.includes(`/${name}/`)) && (ecosystem.isLoose || isTestPath(file.path)),
    );
  if (wasUsed || mayBeAdded || mayBeOurs()) return undefined;
  const message = `imports the package ${name}, which ${manifest} does not list`;
  return { kind: "unknown-name", rule: "unlisted-package", file, line, subject: name, message };
}

/** Whether the language has it built in, or a manifest or a build's config names it. */
export function isLibrary(inquiry: Inquiry, file: SourceFile, specifier: string): boolean {
  const ecosystem = file.language?.checks.ecosystem;
  const name = ecosystem?.packageOf(specifier);
  if (!ecosystem || !name) return false;
  if (ecosystem.builtIn?.has(name)) return true;
  const names = [
    name,
    ...Object.entries(ecosystem.suppliers ?? {}).flatMap(([own, from]) => (own === name ? from : [])),
  ];
  return manifestsOf(inquiry, file)
    .flatMap((path) => inquiry.workspace.after.text(path)?.match(/[@\w][\w./@~-]*/g) ?? [])
    .some((word) => names.some((one) => ecosystem.supplies(word, one)));
}

function manifestsOf({ workspace }: Inquiry, { path, language }: SourceFile): string[] {
  const pattern = language?.checks.manifests ?? language?.checks.ecosystem?.manifest;
  return [...workspace.after.files.keys()].filter((other) => pattern?.test(other) && path.startsWith(scopeOf(other)));
}

/** The start of the paths that a manifest serves. Some projects keep theirs in a folder apart. */
function scopeOf(manifest: string): string {
  const folder = folderOf(manifest).replace(/(^|\/)(requirements|\.?config|webpack)(\/.*)?$/, "");
  return folder && `${folder}/`;
}
