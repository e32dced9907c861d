import { creditOf } from "../../src/evaluation/metrics.ts";
import { type Case, CODE, type Shown } from "./cases.ts";
import { countTokens, mean, span } from "./measure.ts";
import type { Staged } from "./stage.ts";

export interface Verdict {
  score: number;
  /** The share of needs whose file is shown at all. */
  file: number;
  /** The share of the diff's added code that is shown. */
  diff: number;
  tokens: number;
  needs: { kind: string; name?: string; at?: string; credit: number; file?: number }[];
}

export function judge(item: Case, repo: Staged, fragments: Shown[], budget: number): Verdict {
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
  const score = diff * mean(needs.map(({ credit }) => credit));
  return { score, file: mean(needs.map(({ file }) => file)), diff, tokens, needs };
}

/** Head's lines that the fragments name, and the least that any format would pay to show them. */
function linesShown(fragments: Shown[], repo: Staged): { shown: Map<string, Set<number>>; tokens: number } {
  const shown = new Map<string, Set<number>>();
  let tokens = 0;
  for (const { path, ranges, truncated, redacted } of fragments.filter(countsHeadLines)) {
    if (!shown.has(path)) tokens += countTokens(path);
    const numbers = shown.get(path) ?? new Set();
    shown.set(path, numbers);
    for (const [start, end] of ranges) {
      const exists = Number.isInteger(start) && start >= 1 && start <= end && end <= repo.lines(path).length;
      if (!exists) throw new Error(`${path} has no lines ${start}-${end}`);
      const lines = repo.lines(path).slice(start - 1, end);
      tokens += 2 + countTokens(lines.map((line) => (truncated || redacted ? line.slice(0, 120) : line)).join("\n"));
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
