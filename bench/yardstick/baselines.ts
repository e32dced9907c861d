// Reference selectors. Each lists ranges, best first; `fitBudget` keeps what the budget allows after the diff.
import type { Case, Selected, Shown } from "./cases.ts";
import { countTokens, span } from "./measure.ts";
import { bm25, grep, type Wanted } from "./searches.ts";
import type { Staged } from "./stage.ts";

export type Baseline = (repo: Staged, item: Case) => Wanted[];

const TEST = /(^|\/)(tests?|__tests__|examples?|benches)\/|[._](test|spec)\.\w+$|(^|\/)test_[^/]*$/;
/** The tokens that a range's heading and fences are taken to cost. */
const RANGE_OVERHEAD = 18;

export const BASELINES: Record<string, Baseline> = {
  pad50: (repo) => padding(repo, 50),
  files: (repo) => padding(repo, 400),
  grep: (repo) => [...padding(repo, 5), ...grep(repo)],
  bm25: (repo) => [...padding(repo, 5), ...bm25(repo)],
  "bm25-source": (repo) => [...padding(repo, 5), ...bm25(repo, (path) => !TEST.test(path))],
  // Knows the answer: shows that it fits the budget.
  ceiling: (repo, item) => [...padding(repo, 5), ...answer(item)],
};

/** Widens every hunk in turn, five lines at a time. */
function padding(repo: Staged, most: number): Wanted[] {
  const alive = repo.hunks.filter(({ start }) => start > 0);
  return span(1, most / 5).flatMap((step) =>
    alive.map(({ path, start, end }): Wanted => [path, start - 5 * step, end + 5 * step]),
  );
}

function answer({ needs }: Case): Wanted[] {
  return needs.flatMap(({ sites, want }) => sites.slice(0, want)).map(([path, , start, end]) => [path, start, end]);
}

export function fitBudget(repo: Staged, wanted: Wanted[], budget: number): Selected {
  const removed = repo.patch.split("\n").filter((line) => /^-(?!--)/.test(line));
  const added = repo.hunks.filter(({ start, end }) => end >= start).map((h): Wanted => [h.path, h.start, h.end]);
  const shown = new Map<string, Set<number>>();
  let left = budget - countTokens(removed.join("\n"));
  for (const [path, from, to] of [...added, ...wanted]) {
    if (left < 30) break;
    const have = shown.get(path) ?? new Set();
    const lines = repo.lines(path);
    const fresh = span(Math.max(1, from), Math.min(to, lines.length)).filter((n) => !have.has(n));
    const [first, last] = [fresh[0], fresh.at(-1)];
    if (first === undefined || last === undefined) continue;
    const joins = have.has(first - 1) || have.has(last + 1);
    const overhead = joins ? 1 : RANGE_OVERHEAD + (have.size ? 0 : countTokens(path));
    const cost = overhead + countTokens(fresh.map((n) => `${lines[n - 1]}\n`).join(""));
    if (cost > left) continue;
    left -= cost;
    shown.set(path, new Set([...have, ...fresh]));
  }
  const isAway = ([path, from]: Wanted) =>
    !repo.hunks.some((hunk) => hunk.path === path && hunk.start - 15 <= from && from <= hunk.end + 5);
  return {
    fragments: [...shown].map(([path, numbers]) => ({ path, ranges: rangesOf(numbers) })),
    leads: wanted
      .filter(isAway)
      .slice(0, 5)
      .map(([path, from, to]) => ({ path, line: (from + to) >> 1 })),
  };
}

function rangesOf(numbers: Set<number>): Shown["ranges"] {
  const ranges: Shown["ranges"] = [];
  for (const n of [...numbers].sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.[1] === n - 1) last[1] = n;
    else ranges.push([n, n]);
  }
  return ranges;
}
