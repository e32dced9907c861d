// The check for files that nearly always change with a changed file, and did not.

import { bestFirst, groupBy } from "../collections.ts";
import type { History } from "../history/history.ts";
import type { Check, Finding } from "./check.ts";

const LEAST_COMMITS = 6;
const LEAST_SHARE = 0.85;
const MAX_COMPANIONS = 3;

export function usualCompanions({ workspace }: Check, { companions }: History): Finding[] {
  const changed = new Set(workspace.changes.flatMap(({ path, basePath }) => [path, basePath]));
  const usual = companions.filter(
    ({ path, together, total }) => !changed.has(path) && together >= LEAST_COMMITS && together >= LEAST_SHARE * total,
  );
  const byPath = groupBy(
    bestFirst(usual, ({ together, total }) => together / (total + 1)),
    ({ path }) => path,
  );
  return [...byPath.values()].slice(0, MAX_COMPANIONS).flatMap(([best]): Finding[] => {
    const file = best && workspace.open(best.path);
    if (!best || !file) return [];
    return [
      {
        kind: "usual-companion",
        file,
        line: 1,
        subject: best.of,
        message: `This file changed in ${best.together} of the last ${best.total} commits to ${best.of}, but not now`,
      },
    ];
  });
}
