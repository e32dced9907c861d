// Whether a tree's .gitignore files leave a path out.

import ignore from "ignore";
import { MAX_GLOB_LENGTH } from "../config/values.ts";
import { foldersAbove, joinPath } from "../languages/paths.ts";

/** Each `**` multiplies the time that a match can take. */
const MOST_GLOBSTARS = 3;

const isAffordable = (pattern: string) =>
  pattern.length <= MAX_GLOB_LENGTH && pattern.split("**").length - 1 <= MOST_GLOBSTARS;

/** As in git, the nearest file that has a say decides. */
export function isGitIgnored(path: string, tree: { text(path: string): string | undefined }): boolean {
  if (!ignore.isPathValid(path)) return false;
  for (const folder of foldersAbove(path)) {
    const patterns = tree.text(joinPath(folder, ".gitignore"))?.split(/\r?\n/) ?? [];
    const rules = ignore({ ignoreCase: false }).add(patterns.filter(isAffordable));
    const { ignored, unignored } = rules.test(folder ? path.slice(folder.length + 1) : path);
    if (ignored || unignored) return ignored;
  }
  return false;
}
