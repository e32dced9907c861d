// The stored pairs: where they lie, and the labels that a reader gives them.
import { join } from "node:path";
import type { Case } from "../../src/evaluation/cases.ts";
import { readRows } from "../json-lines.ts";
import { partOf } from "./projects.ts";

export const FILES = {
  outside: join(import.meta.dirname, "cases.jsonl"),
  inside: join(import.meta.dirname, "inside.jsonl"),
  rejected: join(import.meta.dirname, "rejected.jsonl"),
};

/** How a repaired line is connected to the change. reader.md defines each. */
export const LINKS = [
  ...["same-function", "shared-state", "caller", "consumer", "callee", "deep-callee", "twin", "leftover", "list"],
  ...["named-link", "dependency", "build", "other", "inside"],
];
/** The kind of rule that could have known. */
export const RULES = ["resolve", "list", "habit", "name", "twin", "result", "none"];

export interface Pair extends Case {
  /** One sentence on the fault. */
  note: string;
  rule: string;
  /** Whether the fix named the culprit, or admitted an omission. */
  basis: string;
}

export function readPairs(side: "outside" | "inside", sealed: boolean): Pair[] {
  return readRows<Pair>(FILES[side]).filter(({ repo }) => partOf(repo) === (sealed ? "sealed" : "study"));
}
