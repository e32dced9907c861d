// Matches paths against the globs that a user writes.

import picomatch from "picomatch";
import { MAX_GLOB_LENGTH } from "../config/values.ts";

/** As in .gitignore, a folder covers what is in it, and a pattern with no slash matches at any depth. */
export function pathMatcher(patterns: string[]): (path: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const bare = pattern.replace(/^\.?\/|\/$/g, "");
    const glob = pattern.replace(/\/$/, "").includes("/") ? bare : `**/${bare}`;
    return bare && bare.length <= MAX_GLOB_LENGTH ? [glob, `${glob}/**`] : [];
  });
  const matches = picomatch(globs, { dot: true, nonegate: true });
  return (path) => matches(path);
}
