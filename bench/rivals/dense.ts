// Dense retrieval: the yardstick's `bm25-source`, with embeddings in place of words.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bestFirst } from "../../src/collections.ts";
import { pythonWith, runRival } from "../python.ts";
import { fitBudget } from "../yardstick/baselines.ts";
import { CODE } from "../yardstick/cases.ts";
import type { Wanted } from "../yardstick/searches.ts";
import type { Selector } from "../yardstick/selectors.ts";
import type { Staged } from "../yardstick/stage.ts";

const WINDOW = 20;
const PADDING = 5;
const TEST = /(^|\/)(tests?|__tests__|examples?|benches)\/|[._](test|spec)\.\w+$|(^|\/)test_[^/]*$/;
const PACKAGES = ["onnxruntime==1.32.0", "tokenizers==0.22.1", "huggingface_hub", "numpy"];
const SCRIPT = fileURLToPath(new URL("similarities.py", import.meta.url));

export function dense(cache: string): Selector {
  return async (_, repo, budget) => {
    const windows = sourceOf(repo).flatMap((path) => windowsOf(repo.lines(path)).map((own) => ({ path, ...own })));
    // The model reads 256 tokens at most, so a long question goes in pieces.
    const input = JSON.stringify({
      question: windowsOf(questionOf(repo)).map(({ text }) => text),
      windows: windows.map(({ text }) => text),
    });
    const python = join(pythonWith(cache, PACKAGES), "python");
    const similarities: number[] = JSON.parse(runRival(cache, python, [SCRIPT, cache], input));
    const nearest = bestFirst(windows.entries(), ([at]) => similarities[at] ?? 0).map(
      ([, { path, start }]): Wanted => [path, start, start + WINDOW - 1],
    );
    const padding = repo.hunks
      .filter(({ start }) => start > 0)
      .map(({ path, start, end }): Wanted => [path, start - PADDING, end + PADDING]);
    return fitBudget(repo, [...padding, ...nearest], budget);
  };
}

function sourceOf({ git, head }: Staged): string[] {
  const paths = git.text(["ls-tree", "-r", "--name-only", head]).split("\n");
  return paths.filter((path) => CODE.test(path) && !TEST.test(path));
}

function questionOf({ query, patch, hunks }: Staged): string[] {
  const changed = patch.split("\n").flatMap((line) => (/^[-+](?![-+]{2})/.test(line) ? [line.slice(1)] : []));
  return query?.split("\n") ?? [...changed, ...hunks.map(({ heading }) => heading)];
}

function windowsOf(lines: string[]): { start: number; text: string }[] {
  return Array.from({ length: Math.ceil(lines.length / WINDOW) }, (_, at) => ({
    start: at * WINDOW + 1,
    text: lines.slice(at * WINDOW, (at + 1) * WINDOW).join("\n"),
  })).filter(({ text }) => text.trim());
}
