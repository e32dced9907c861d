// Says which changed files are not shown in full, and why.

import { groupBy, sum, unique } from "../collections.ts";
import { OVER_LIMIT } from "../repo/diff-limits.ts";
import type { FileChange } from "../repo/file-change.ts";
import { changedLineCount } from "../repo/hunks.ts";
import type { Slice } from "../select/slices.ts";
import { plural } from "../text/wording.ts";
import type { Result, ResultFile } from "./result.ts";

type Omission = Result["omitted"][number];

const OVER_BUDGET = "over the budget";
const OVER_CAP = "over the cap of";

export function isCut({ reason }: Omission): boolean {
  return reason.endsWith(OVER_BUDGET);
}

/** The files of which lines that someone wrote were left out for lack of room. */
export function unreadFiles(packs: Result[]): string[] {
  return unique(packs.flatMap(({ omitted }) => omitted.filter(isUnread).map(({ path }) => path)));
}

function isUnread(omission: Omission): boolean {
  const { reason } = omission;
  return reason.includes(OVER_CAP) || reason.includes(OVER_LIMIT) || isCut(omission);
}

/** The parts of a file's diff that no pack holds. */
export function unpacked(path: string, parts: { change: FileChange }[], maxPacks: number): Omission {
  const lines = sum(parts, ({ change }) => changedLineCount(change.hunks));
  return { path, reason: `${plural(lines, "line")} ${OVER_CAP} ${plural(maxPacks, "pack")}` };
}

export function describeFile({ path, basePath, status, hunks, note }: FileChange): ResultFile {
  return {
    path,
    status,
    ...(status === "renamed" && { previousPath: basePath }),
    added: sum(hunks, ({ added }) => added),
    removed: sum(hunks, ({ removed }) => removed),
    ...(note && { note }),
  };
}

/** The changed files that the core does not show in full. Those cut for the budget come last: they can be many. */
export function omissionsOf(changes: FileChange[], core: Slice[]): Result["omitted"] {
  const shown = groupBy(core, ({ file }) => file.change);
  const entries = changes.flatMap((change) => {
    const { path, status, hunks, skipped, note, generated } = change;
    if (hunks.length === 0 || generated) {
      const words = [status !== "modified" && status, skipped ?? (generated && "generated"), note].filter(Boolean);
      return { path, reason: words.join(", ") || "changed" };
    }
    const total = changedLineCount(hunks);
    const missing = total - sum(shown.get(change) ?? [], ({ added, removed }) => added.length + removed.length);
    const isUnseen = missing === total;
    const amount = isUnseen ? plural(total, "line") : `${missing} of ${total} lines`;
    // A file with no heading has nowhere else to say what happened to it.
    const labels = isUnseen ? [status !== "modified" && status, note] : [];
    const what = [...labels, amount].filter(Boolean).join(", ");
    return missing > 0 ? { path, reason: `${what} ${OVER_BUDGET}` } : [];
  });
  return entries.sort((a, b) => Number(isCut(a)) - Number(isCut(b)));
}
