import { readFileSync } from "node:fs";
import { type Case, parseCases } from "../../src/evaluation/cases.ts";

export type { Case, Site } from "../../src/evaluation/cases.ts";

/** What scoring reads of a fragment in the CLI's JSON. */
export interface Shown {
  path: string;
  ranges: [start: number, end: number][];
  side?: string;
  redacted?: boolean;
  truncated?: boolean;
  cell?: number;
}

export interface Selected {
  fragments: Shown[];
  leads?: { path: string; line: number }[];
  findings?: unknown[];
}

/** Files in the languages that the cases cover. */
export const CODE = /\.(tsx?|py|go|java|rs)$/;

export function readCases(path: string, only: RegExp, every: number): Case[] {
  return parseCases(readFileSync(path, "utf8"), path)
    .filter(({ id, language }) => only.test(`${id} ${language}`))
    .filter((_, index) => index % every === 0);
}
