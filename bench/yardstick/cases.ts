import { readFileSync } from "node:fs";

/** A place that meets a need: its key line, and the lines round it that earn the rest of the credit. */
export type Site = [path: string, line: number, start: number, end: number];

export interface Need {
  kind: string;
  name: string;
  /** How many of the sites must be shown for full credit. */
  want: number;
  sites: [Site, ...Site[]];
}

export interface Case {
  id: string;
  task: "deps" | "forgotten" | "fault" | "task";
  repo: string;
  language: string;
  base: string;
  head: string;
  /** Files whose changes are taken out of the diff. */
  hide?: string[];
  needs: Need[];
}

/** What scoring reads of a fragment in the CLI's JSON. */
export interface Shown {
  path: string;
  ranges: [start: number, end: number][];
  side?: string;
  redacted?: boolean;
  truncated?: boolean;
  cell?: number;
}

/** Files in the languages that the cases cover. */
export const CODE = /\.(tsx?|py|go|java|rs)$/;

export function readCases(path: string, only: RegExp, every: number): Case[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((row): Case => JSON.parse(row))
    .filter(({ id, language }) => only.test(`${id} ${language}`))
    .filter((_, index) => index % every === 0);
}
