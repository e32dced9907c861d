// Where a name needs no import, the resolver takes any file's definition. The user may never have seen that one.

import { isTestPath } from "../../../files/classify.ts";
import { folderOf, foldersAbove } from "../../../languages/paths.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import { hasFileModules } from "../../shared/language-traits.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { type Doubts, possible } from "./doubt.ts";

/** A name such as `TypeSpec.java`, or a package called `spec`, does not keep a file from the product's build. */
const TEST_FOLDER = /^(?!.*src\/main\/)(.*\/)?(tests?|specs?)\//i;

/** `home` is the file of base that had the name. */
export function doubtsOfReach(inquiry: Inquiry, user: SourceFile, home: SourceFile): Doubts {
  const { workspace } = inquiry;
  const { language, path } = home;
  if (!language || hasFileModules(language) || language.checks.importsStayInside) return [];
  const earlier = workspace.counterpart(user) ?? user;
  if (earlier.path === path) return [];
  const isApart = language.checks.entryPoints?.test(path) || (TEST_FOLDER.test(path) && !isTestPath(user.path));
  const isLoaded = () => [user, earlier].some((file) => workspace.modules.importedBy(file).has(path));
  const project = lostProjectOf(inquiry, home, user);
  return [
    isApart && !isLoaded() && possible(`it never came from ${path}, which this file does not load`),
    project && possible(`${project} is installed as a package`),
  ];
}

/** The folder round `home` that had its own manifest, and that the change removes without the user. */
function lostProjectOf({ workspace }: Inquiry, home: SourceFile, user: SourceFile): string | undefined {
  if (workspace.counterpart(home)) return undefined;
  const own = foldersAbove(home.path).filter((folder) => folder !== "" && !user.path.startsWith(`${folder}/`));
  return [...workspace.before.files.keys()]
    .filter((path) => !workspace.after.files.has(path) && home.language?.checks.manifests?.test(path))
    .map(folderOf)
    .find((folder) => own.includes(folder));
}
