// diffctx as a black box: all that is known of it here comes from its --help and its output.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { pythonWith, runRival } from "../../python.ts";
import type { Shown } from "../../yardstick/cases.ts";
import { judge } from "../../yardstick/judge.ts";
import type { Selector } from "../../yardstick/selectors.ts";
import type { Staged } from "../../yardstick/stage.ts";

const HEADING = /^## `(.+?):(\d+)-(\d+)`/gm;
const REFILLS = 3;
const FULL_ENOUGH = 0.95;

/** The budget covers its whole Markdown, as ours does. Its JSON is charged for its own syntax, and so shows less. */
export function diffctx(cache: string, settings: string[] = []): Selector {
  return async (_, repo, budget) => {
    const program = join(pythonWith(cache, ["diffctx==1.20.0"]), "diffctx");
    const question = [checkOut(repo), "--diff", `${repo.base}..${repo.head}`, "--budget", String(budget)];
    return fragmentsOf(runRival(cache, program, [...question, ...settings]), repo);
  };
}

/** Raises a selector's own budget until the lines it names fill the judge's, so that its headings cost nothing. */
export function filled(select: Selector): Selector {
  return async (item, repo, budget) => {
    let best = { fragments: [] as Shown[], tokens: 0 };
    let [asked, last] = [Math.round(1.25 * budget), 0];
    for (let attempt = 0; attempt < REFILLS; attempt++) {
      const fragments = await select(item, repo, asked);
      const { tokens } = judge(item, repo, fragments, Number.POSITIVE_INFINITY);
      if (tokens <= budget && tokens > best.tokens) best = { fragments, tokens };
      if (tokens === last || best.tokens >= FULL_ENOUGH * budget) break;
      [asked, last] = [Math.round((0.98 * asked * budget) / tokens), tokens];
    }
    return best.tokens > 0 ? best.fragments : select(item, repo, budget);
  };
}

/** Gives a repository staged as `.git` its work tree. */
function checkOut({ dir, git, head }: Staged): string {
  const tree = dirname(dir);
  if (existsSync(join(dir, "index"))) return tree;
  git.text(["config", "core.bare", "false"]);
  git.text(["read-tree", head]);
  // It fails on a blob that the clone lacks, but writes all the others.
  spawnSync("git", ["checkout-index", "--all", "--index"], { cwd: tree });
  return tree;
}

/** Every range that a heading claims is taken as shown, as far as head has those lines. */
function fragmentsOf(markdown: string, repo: Staged): Shown[] {
  const alive = new Set(repo.git.text(["ls-tree", "-r", "--name-only", repo.head]).split("\n"));
  return [...markdown.matchAll(HEADING)].flatMap(([, path = "", from, to]): Shown[] => {
    const [start, end] = [Number(from), Math.min(Number(to), alive.has(path) ? repo.lines(path).length : 0)];
    return start <= end ? [{ path, ranges: [[start, end]] }] : [];
  });
}
