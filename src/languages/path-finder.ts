import { posix } from "node:path";
import { bestFirst, groupBy } from "../collections.ts";
import type { ProjectView } from "./language.ts";
import { closeness } from "./paths.ts";

/** Search paths are set by the build or at run time, so the nearest file whose path ends as written is taken. */
export function pathFinder(project: ProjectView): (ending: string, from: string) => string | undefined {
  let byName: Map<string, string[]> | undefined;
  return (ending, from) => {
    byName ??= groupBy(project.paths, (path) => posix.basename(path));
    const tail = `/${posix.normalize(ending).replace(/^(\.*\/)+/, "")}`;
    const paths = (byName.get(posix.basename(tail)) ?? []).filter((path) => `/${path}`.endsWith(tail));
    return bestFirst(paths, (path) => closeness(path, from))[0];
  };
}
