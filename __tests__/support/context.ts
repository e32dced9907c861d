import { CONFIG_PATHS } from "../../src/config/options.ts";
import { diffCheck, diffContext } from "../../src/engine.ts";
import { importRepository } from "./imported.ts";
import { filesOf } from "./repository.ts";

/** For a repository with no history, config file or remote. Looking for those would cost four more processes. */
export function plainRequest(repo, range, options = {}) {
  return { repo, range, options: { history: 0, ...options }, useRepositoryConfig: false, isOffline: true };
}

/** The same for one commit on top of another, each given as a fixture. A config file among them is read. */
export function requestFor(before, after, options) {
  const sides = [filesOf(before), filesOf(after)];
  const useRepositoryConfig = sides.some((files) => CONFIG_PATHS.some((path) => path in files));
  return { ...plainRequest(importRepository(...sides).dir, "HEAD^!", options), useRepositoryConfig };
}

export async function contextOf(before, after, options = {}) {
  return diffContext(requestFor(before, after, options));
}

/** The leads and findings alone, which is quicker. */
export async function checkOf(before, after, options = {}) {
  return (await diffCheck(requestFor(before, after, options))).report;
}

/** The text that is shown in one role, by path. */
export function shownAs({ result }, role) {
  const texts = {};
  for (const { path, text } of result.fragments.filter((fragment) => fragment.role === role)) {
    texts[path] = [texts[path], text].filter(Boolean).join("\n");
  }
  return texts;
}

/** Each finding, as "kind path:line". */
export async function findingsOf(before, after) {
  return (await checkOf(before, after)).result.findings.map(({ kind, path, line }) => `${kind} ${path}:${line}`);
}
