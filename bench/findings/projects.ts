import { fileURLToPath } from "node:url";
import { readEdits } from "../../src/change/edit-set.ts";
import { groupBy } from "../../src/collections.ts";
import { findingsOf } from "../../src/leads/findings.ts";
import { openChange } from "../../src/workspace/open.ts";
import { readCases } from "../yardstick/cases.ts";

const SURE_KINDS = ["dangling-reference", "stale-caller", "missing-implementation"];

/** Each of the yardstick's projects, pinned at the commit of its first case. */
export function projects(only: string): { repo: string; language: string; commit: string }[] {
  const cases = readCases(fileURLToPath(new URL("../yardstick/cases.jsonl", import.meta.url)), /^deps/, 1);
  return [...groupBy(cases, ({ repo }) => repo).values()]
    .flatMap((own) => own.slice(0, 1))
    .map(({ repo, language, head }) => ({ repo, language, commit: head }))
    .filter(({ repo, language }) => new RegExp(only).test(`${repo} ${language}`));
}

/** The findings of the three kinds that claim something is broken. The halo is not computed. */
export async function sureFindings(repo: string, range: string) {
  const { workspace, history } = await openChange({ repo, range, options: { history: 0 }, useRepositoryConfig: false });
  const { found, unchecked } = findingsOf(workspace, readEdits(workspace), history);
  return { found: found.filter(({ kind }) => SURE_KINDS.includes(kind)), unchecked };
}
