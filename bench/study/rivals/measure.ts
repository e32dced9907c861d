import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { mean } from "../../../src/evaluation/metrics.ts";
import { withScratchDir } from "../../../src/repo/scratch.ts";
import type { Case } from "../../yardstick/cases.ts";
import { judge } from "../../yardstick/judge.ts";
import type { Selector } from "../../yardstick/selectors.ts";
import { stage } from "../../yardstick/stage.ts";
import type { RivalRow } from "./journal.ts";

export const BUDGET = 5000;

/** Stages a case once, with room for a work tree round it, and has the yardstick judge each rival on it. */
export function measure(item: Case, repos: string, rivals: [string, Selector][]): Promise<RivalRow[]> {
  return withScratchDir(async (scratch) => {
    const dir = join(scratch, "project", ".git");
    mkdirSync(dir, { recursive: true });
    const staged = stage(item, repos, dir);
    const { id, task, repo, language, head } = item;
    const rows: RivalRow[] = [];
    for (const [rival, select] of rivals) {
      const row = { rival, id, task, repo, language, head };
      try {
        const { score, tokens, needs } = judge(item, staged, await select(item, staged, BUDGET), BUDGET);
        rows.push({ ...row, score, tokens, credit: mean(needs.map(({ credit }) => credit)) });
      } catch (error) {
        const { stderr, message } = error as Error & { stderr?: string | Buffer };
        const failure = (stderr?.toString().trim() || message).slice(-300);
        rows.push({ ...row, score: 0, tokens: 0, credit: 0, failure });
      }
    }
    return rows;
  });
}
