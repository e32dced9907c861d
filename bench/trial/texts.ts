// Writes each regression three ways, and deals the texts so that no reader meets a case twice.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bestFirst } from "../../src/collections.ts";
import { subjectLine } from "../../src/history/history.ts";
import { NO_LOCKFILES } from "../git.ts";
import type { Pair } from "../pairs/pairs.ts";
import { countTokens } from "../yardstick/measure.ts";
import { stage } from "../yardstick/stage.ts";

export const ARMS = ["diff", "padded", "context"] as const;

/** Which text is which. Readers and graders never see it. */
export interface Entry extends Pick<Pair, "id" | "repo" | "note"> {
  name: string;
  arm: (typeof ARMS)[number];
  folder: string;
  tokens: number;
}

const CASES_OF_A_READER = 30;
const PADDINGS = [3, 6, 10, 15, 22, 30, 45, 60, 90, 130, 200];

const hash = (text: string) => createHash("sha1").update(text).digest("hex").slice(0, 8);

export function writeTexts(pairs: Pair[], repos: string, out: string, command: string[]): Entry[] {
  const shuffled = pairs.toSorted((a, b) => hash(a.id).localeCompare(hash(b.id)));
  const groups = Math.ceil(pairs.length / CASES_OF_A_READER);
  return shuffled.flatMap((pair, index) => {
    const texts = textsOf(pair, repos, command);
    const group = Math.floor((index * groups) / pairs.length);
    return ARMS.map((arm, turn) => {
      const { id, repo, note } = pair;
      const [name, folder] = [hash(id + arm), `reader-${1 + group * ARMS.length + ((index + turn) % ARMS.length)}`];
      mkdirSync(join(out, folder), { recursive: true });
      writeFileSync(join(out, folder, `${name}.txt`), texts[arm]);
      return { name, arm, folder, id, repo, note, tokens: countTokens(texts[arm]) };
    });
  });
}

function textsOf(pair: Pair, repos: string, [program = "", ...args]: string[]): Record<Entry["arm"], string> {
  const dir = mkdtempSync(join(tmpdir(), "trial-"));
  try {
    const { git, base, head } = stage(pair, repos, dir);
    const title = `Title: ${subjectLine({ message: git.text(["log", "-1", "--format=%B", pair.head]) })}\n`;
    const diff = (lines: number) => title + git.text(["diff", `-U${lines}`, base, head, "--", ...NO_LOCKFILES]);
    const context =
      title + execFileSync(program, [...args, "diff", `${base}..${head}`, "--repo", dir], { stdio: "pipe" });
    const size = countTokens(context);
    const [padded = ""] = bestFirst(PADDINGS.map(diff), (text) => -Math.abs(countTokens(text) - size));
    return { diff: diff(3), padded, context };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
