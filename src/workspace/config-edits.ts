// Keeps a change that edits the config file from softening its own check.

import { unique } from "../collections.ts";
import { CONFIG_PATHS, type Options, type OptionsInput, resolveOptions } from "../config/options.ts";
import { chooseConfig } from "../config/read.ts";
import { pathMatcher } from "../files/globs.ts";
import type { Comparison } from "../repo/comparison.ts";
import type { Git } from "../repo/git.ts";

export const NEWLY_IGNORED = "ignored by this change's own config";

/**
 * The base's `fail-on` and `rules` hold. A file that the change starts to ignore may hold a secret, so it stays unread, but is
 * recorded as such, and a check that needed it says so. The caller's `own` options are not the change's, and stand.
 */
export async function guardedOptions(
  git: Git,
  { base, changes, paths, after }: Comparison,
  options: Options,
  own: OptionsInput = {},
): Promise<Options> {
  if (!changes.some(({ path, basePath = path }) => CONFIG_PATHS.includes(path) || CONFIG_PATHS.includes(basePath)))
    return options;
  const read = async (path: string) => {
    const { status, stdout } = await git.attempt(["cat-file", "blob", `${base}:${path}`]);
    return status === 0 ? stdout : undefined;
  };
  // The change may be the one that mends a broken config.
  const stored = await chooseConfig(read).catch(() => undefined);
  const earlier = resolveOptions(stored?.options ?? {}, own);
  const failOn = unique([...options["fail-on"], ...earlier["fail-on"]]);
  const guarded = { ...options, "fail-on": failOn, rules: earlier.rules };
  if (failOn.length === 0) return guarded;
  const [isIgnored, wasIgnored] = [pathMatcher(options.ignore), pathMatcher(earlier.ignore)];
  for (const path of paths) if (isIgnored(path) && !wasIgnored(path)) after.unread.set(path, NEWLY_IGNORED);
  return guarded;
}
