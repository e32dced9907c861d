// diffctx as a black box: all that is known of it here comes from its --help and its output.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { pythonWith, runRival } from "../python.ts";
import type { Shown } from "../yardstick/cases.ts";
import type { Selector } from "../yardstick/selectors.ts";
import type { Staged } from "../yardstick/stage.ts";

const HEADING = /^## `(.+?):(\d+)-(\d+)`/gm;

/** The budget covers its whole Markdown, as ours does. Its JSON is charged for its own syntax, and so shows less. */
export function diffctx(cache: string): Selector {
  return async (_, repo, budget) => {
    const program = join(pythonWith(cache, ["diffctx==1.20.0"]), "diffctx");
    const question = [checkOut(repo), "--diff", `${repo.base}..${repo.head}`, "--budget", String(budget)];
    return { fragments: fragmentsOf(runRival(cache, program, question), repo) };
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
