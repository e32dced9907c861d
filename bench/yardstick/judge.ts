import { type Attention, attentionOf, creditOf, quietScore } from "../../src/evaluation/metrics.ts";
import { type Case, CODE, type Selected, type Shown } from "./cases.ts";
import { countTokens, mean, span } from "./measure.ts";
import type { Staged } from "./stage.ts";

export interface Verdict extends Attention {
  score: number;
  /** The share of needs whose file is shown at all. */
  file: number;
  /** The share of the diff's added code that is shown. */
  diff: number;
  tokens: number;
  needs: { kind: string; name?: string; at?: string; credit: number; file?: number }[];
}

export function judge(item: Case, repo: Staged, selected: Selected, budget: number): Verdict {
  const { fragments, leads = [], findings = [] } = selected;
  const { shown, tokens } = linesShown(fragments, repo);
  if (tokens > budget) throw new Error(`the lines named cost ${tokens} tokens, over the budget`);
  const has = (path: string, line: number) => Number(shown.get(path)?.has(line) ?? false);
  const isWritten = (path: string, line: number) => Boolean(repo.lines(path)[line - 1]?.trim());
  const needs = item.needs.map((need) => {
    const { kind, name, sites } = need;
    const file = Number(sites.some(([path]) => shown.has(path)));
    return {
      kind,
      name,
      at: `${sites[0][0]}:${sites[0][1]}`,
      credit: creditOf(need, (path, line) => has(path, line) === 1, isWritten),
      file,
    };
  });
  const added = repo.hunks
    .filter(({ path }) => CODE.test(path))
    .flatMap(({ path, start, end }) => span(start, end).map((line) => has(path, line)));
  const diff = added.length ? mean(added) : 1;
  const stretches = fragments
    .filter(countsHeadLines)
    .flatMap((one) => one.ranges.map(([start, end]) => ({ ...one, start, end })));
  const attention = attentionOf({ shown: stretches, leads }, { hunks: repo.hunks, needs: item.needs }, (one, lines) =>
    costOf(one, lines, repo),
  );
  const figures = { diff, tokens, ...attention, needs };
  if (item.task === "quiet") return { score: quietScore(attention, findings.length), file: 0, ...figures };
  return {
    score: diff * mean(needs.map(({ credit }) => credit)),
    file: mean(needs.map(({ file }) => file)),
    ...figures,
  };
}

function costOf({ path, truncated, redacted }: Shown, lines: number[], repo: Staged): number {
  const longest = truncated || redacted ? 120 : undefined;
  return countTokens(lines.map((line) => repo.lines(path)[line - 1]?.slice(0, longest)).join("\n"));
}

/** Head's lines that the fragments name, and the least that any format would pay to show them. */
function linesShown(fragments: Shown[], repo: Staged): { shown: Map<string, Set<number>>; tokens: number } {
  const shown = new Map<string, Set<number>>();
  let tokens = 0;
  for (const fragment of fragments.filter(countsHeadLines)) {
    const { path, ranges } = fragment;
    if (!shown.has(path)) tokens += countTokens(path);
    const numbers = shown.get(path) ?? new Set();
    shown.set(path, numbers);
    for (const [start, end] of ranges) {
      const exists = Number.isInteger(start) && start >= 1 && start <= end && end <= repo.lines(path).length;
      if (!exists) throw new Error(`${path} has no lines ${start}-${end}`);
      tokens += 2 + costOf(fragment, span(start, end), repo);
      for (const line of span(start, end)) numbers.add(line);
    }
  }
  return { shown, tokens };
}

/** Throws unless the Markdown keeps the budget and holds every line that the JSON claims. */
export function verifyMarkdown(markdown: string, fragments: Shown[], repo: Staged, budget: number): void {
  const tokens = countTokens(markdown);
  if (tokens > budget) throw new Error(`the Markdown costs ${tokens} tokens, over the budget`);
  for (const { path, ranges, redacted, truncated } of fragments.filter(countsHeadLines)) {
    if (!CODE.test(path)) continue;
    const lines = ranges.flatMap(([start, end]) => span(start, end));
    const absent = lines.filter((n) => !markdown.includes(repo.lines(path)[n - 1]?.trim() ?? ""));
    const allowed = redacted || truncated ? Math.max(3, lines.length / 2) : 0;
    if (absent.length > allowed) throw new Error(`the Markdown lacks ${path}:${absent[0]}`);
  }
}

function countsHeadLines({ side, cell }: Shown): boolean {
  return side !== "base" && cell === undefined;
}
