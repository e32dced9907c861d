// Holds a change to the `rules` of the config: if a file of one glob changes, so must a file of another.

import { CONFIG_PATHS, type Options } from "../../config/options.ts";
import { pathMatcher } from "../../files/globs.ts";
import { idleRuleText } from "../../files/idle-globs.ts";
import type { FileChange } from "../../repo/file-change.ts";
import type { Breach } from "./breach.ts";

export function firstChangeIn(globs: string[], changes: FileChange[]): FileChange | undefined {
  const matches = pathMatcher(globs);
  return changes.find(({ path, basePath = path }) => matches(path) || matches(basePath));
}

/** `paths` are those of both sides. */
export function breachesOfConfig(rules: Options["rules"], changes: FileChange[], paths: string[]): Breach[] {
  const mayMend = changes.some(({ path }) => CONFIG_PATHS.includes(path));
  return rules.flatMap((rule, index) => {
    const changed = firstChangeIn(rule.if, changes);
    if (!changed) return [];
    const cause = { path: changed.path, line: changed.hunks[0]?.headStart ?? 1 };
    return rule.then
      .filter((glob) => !firstChangeIn([glob], changes))
      .flatMap((glob): Breach[] => {
        const [path, ...others] = paths.filter(pathMatcher([glob]));
        if (path === undefined)
          return mayMend
            ? []
            : [{ cause, subject: glob, message: idleRuleText(index, "then", glob, paths).replace(/\.$/, "") }];
        const isOne = others.length === 0;
        const asked = `${isOne ? path : `A file in ${glob}`} must change when ${changed.path} does, by rule ${index + 1} of the config`;
        const message = [asked, rule.message?.replace(/\s+/g, " ").replace(/\.$/, "")].filter(Boolean).join(": ");
        return [{ place: isOne ? { path, line: 1 } : undefined, cause, subject: glob, message }];
      });
  });
}
