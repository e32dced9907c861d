import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Case } from "../../yardstick/cases.ts";

export interface RivalRow extends Pick<Case, "id" | "task" | "repo" | "language" | "head"> {
  rival: string;
  score: number;
  /** The mean credit of the needs: the score, had all of the diff been shown. */
  credit: number;
  tokens: number;
  failure?: string;
}

/** In a folder of its own, since the study reads every journal beside its own. */
const pathIn = (out: string) => join(out, "rivals", "rows.jsonl");

/** The last row of each rival and case, as a failure is tried again. */
export function readRows(out: string): RivalRow[] {
  const lines = existsSync(pathIn(out)) ? readFileSync(pathIn(out), "utf8").split("\n") : [];
  const rows = lines.flatMap((line): RivalRow[] => {
    try {
      return [JSON.parse(line)];
    } catch {
      return [];
    }
  });
  return [...new Map(rows.map((row) => [`${row.rival} ${row.id}`, row])).values()];
}

export function appendRow(out: string, row: RivalRow): void {
  mkdirSync(join(out, "rivals"), { recursive: true });
  // A line of its own even after one that a kill cut short.
  appendFileSync(pathIn(out), `\n${JSON.stringify(row)}`);
}
