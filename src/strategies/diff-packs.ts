import { groupBy } from "../collections.ts";
import type { Context } from "../render/formats.ts";
import { isCut, omissionsOf, unpacked } from "../report/omissions.ts";
import { majorFiles } from "../select/core.ts";
import { splitChange } from "../select/split-change.ts";
import { contextOf, type ExploredDiff } from "./diff-result.ts";

/** Of a pack's budget, what its diff may take: the larger only when the cap would otherwise leave something out. */
const DIFF_SHARE = { roomy: 0.6, tight: 0.75 };
const OVERHEAD = 80;

/** The change in at most `maxPacks` contexts, each within the budget of `whole`. The last names what none holds. */
export function packsOf(explored: ExploredDiff, whole: Context, maxPacks: number): Context[] {
  const { edits, direct } = explored.surroundings;
  const files = majorFiles(edits.files);
  const cut = new Set(whole.result.omitted.filter(isCut).map(({ path }) => path));
  if (maxPacks <= 1 || !files.some(({ change }) => cut.has(change.path))) return [whole];

  const links = [...direct.fromAdded, ...direct.fromRemoved, ...direct.users.flatMap((users) => users.links)];
  const split = (share: number) =>
    splitChange(files, links, share * (whole.result.budget - OVERHEAD), explored.printer);
  const roomy = split(DIFF_SHARE.roomy);
  const groups = roomy.length <= maxPacks ? roomy : split(DIFF_SHARE.tight);

  const leftOver = groupBy(groups.slice(maxPacks).flat(), ({ change }) => change.path);
  const grouped = new Set(groups.flat().map(({ change }) => change.path));
  const others = explored.comparison.changes.filter(({ path }) => !grouped.has(path));
  const elsewhere = [
    ...Array.from(leftOver, ([path, parts]) => unpacked(path, parts, maxPacks)),
    ...omissionsOf(others, []),
  ];
  return groups
    .slice(0, maxPacks)
    .map((group, index, kept) =>
      contextOf(explored, { files: group, omitted: index === kept.length - 1 ? elsewhere : [] }),
    );
}
