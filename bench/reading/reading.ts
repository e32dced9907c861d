// Runs diffhalo on consecutive merged changes, as a team meets them, and asks a reader about what has no label yet.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { diffAnswer } from "../../src/engine.ts";
import { firstComment } from "../../src/pull/comment.ts";
import { MemoryCache } from "../../src/workspace/memory-cache.ts";
import { findClone } from "../clones.ts";
import { gitLines } from "../git.ts";
import { readRows, writeRows } from "../json-lines.ts";
import { PROJECTS, type Project } from "../pairs/projects.ts";
import { acceptAnswers, readLabels, type Said, totalsOf } from "./labels.ts";
import { sheetOf } from "./sheet.ts";
import { leadStatement, sentencesIn } from "./statements.ts";

const CHANGES_OF_A_PROJECT = 20;

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    out: { type: "string", default: ".scratch/reading" },
    sealed: { type: "boolean", default: false },
    accept: { type: "boolean", default: false },
  },
});
const part = flags.sealed ? "sealed" : "study";
const out = join(flags.out, part);
const labels = readLabels(part);

async function read({ repo, tip }: Project): Promise<Said[]> {
  const dir = findClone(flags.repos, repo);
  const memory = new MemoryCache();
  const said: Said[] = [];
  const sheets: string[] = [];
  for (const head of gitLines(dir, "rev-list", "--first-parent", `-${CHANGES_OF_A_PROJECT}`, tip)) {
    const { whole, analysis } = await diffAnswer({ repo: dir, range: `${head}^!`, memory, useRepositoryConfig: false });
    const { result } = whole;
    const comment = firstComment(result, analysis);
    const leads = result.leads.map((lead, at) => leadStatement(head, lead, analysis.leads.open[at]?.rule));
    const statements = [...leads, ...sentencesIn(head, comment)];
    said.push({ repo, head, hasComment: comment !== "", statements });
    const unlabelled = statements.filter(({ key }) => !labels.has(key));
    if (unlabelled.length > 0) sheets.push(sheetOf(dir, { base: result.base ?? "", head }, unlabelled));
  }
  const sheet = join(out, `${repo.replace("/", "+")}.txt`);
  if (sheets.length > 0) writeFileSync(sheet, sheets.join(""));
  else rmSync(sheet, { force: true });
  return said;
}

mkdirSync(out, { recursive: true });
const saved = join(out, "said.jsonl");
if (flags.accept) acceptAnswers(part, out, readRows<Said>(saved));
else {
  const said: Said[] = [];
  for (const project of PROJECTS) if (project.read && project.part === part) said.push(...(await read(project)));
  writeRows(saved, said);
}
console.log(totalsOf(part, readRows<Said>(saved)));
