import { fileURLToPath } from "node:url";
import { groupBy, interleave } from "../../src/collections.ts";
import type { Case } from "../../src/evaluation/cases.ts";
import { mineCases } from "../../src/evaluation/mine.ts";
import { Git } from "../../src/repo/git.ts";
import { findClone } from "../clones.ts";
import { readCases } from "../yardstick/cases.ts";

/** Projects that nothing was fitted on, one for each language. */
export const NEW_PROJECTS: Record<string, { commit: string; language: string }> = {
  "encode/starlette": { commit: "cb8f84f5284d", language: "python" },
  "spf13/cobra": { commit: "adbc8813901b", language: "go" },
  "stleary/JSON-java": { commit: "1795e8cf2622", language: "java" },
  "tokio-rs/tokio": { commit: "ea91b33ca57f", language: "rust" },
  "mikro-orm/mikro-orm": { commit: "a6b9730585e4", language: "typescript" },
};
const POOL = 24;
const COMMITS_EACH = 12;

/** The yardstick's cases, and for each new project a dozen mined commits drawn evenly from each kind of case. */
export async function studyCases(repos: string, isWanted: (repo: string) => boolean): Promise<Case[]> {
  const cases = readCases(
    fileURLToPath(new URL("../yardstick/cases.jsonl", import.meta.url)),
    /^(deps|forgotten|fault|task)/,
    1,
  ).filter(({ repo }) => isWanted(repo));
  for (const [repo, { commit, language }] of Object.entries(NEW_PROJECTS).filter(([name]) => isWanted(name))) {
    const pool: Case[][] = [];
    for await (const own of mineCases(new Git(findClone(repos, repo)), commit, POOL))
      pool.push(own.filter(({ task }) => task !== "own-deps"));
    const strata = groupBy(pool, (own) => own.map(({ task }) => task).join());
    cases.push(
      ...interleave([...strata.values()])
        .slice(0, COMMITS_EACH)
        .flat()
        .map((item) => ({ ...item, repo, language })),
    );
  }
  return cases;
}
