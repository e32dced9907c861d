// Compares resolved links with those of each language's own checker. See docs/evaluation.md for the method.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "../../src/collections.ts";
import { Snapshot } from "../../src/repo/snapshot.ts";
import { loadReader } from "../../src/syntax/parser.ts";
import { openChange } from "../../src/workspace/open.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { findClone } from "../clones.ts";
import { askGo } from "./go.ts";
import { type Judged, judgeFile } from "./judge.ts";
import { askPyright } from "./python.ts";
import { sampleReferences } from "./sample.ts";
import { HEADER, mistakes, tableRow } from "./table.ts";
import { askTypeScript } from "./typescript.ts";

const SUBJECTS = [
  { name: "honojs/hono", commit: "28a9c128912d", files: /^src\/.*\.tsx?$/, ask: askTypeScript },
  { name: "scrapy/scrapy", commit: "11079cb1c85b", files: /^(scrapy|tests)\/.*\.py$/, ask: askPyright },
  { name: "Textualize/rich", commit: "42899d8a0a96", files: /^(rich|tests)\/.*\.py$/, ask: askPyright },
  { name: "gin-gonic/gin", commit: "dcaa4296d111", files: /\.go$/, ask: askGo },
  { name: "etcd-io/bbolt", commit: "4e65d8fd8c1f", files: /\.go$/, ask: askGo },
];

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    only: { type: "string", default: "" },
    seed: { type: "string", default: "1" },
    mistakes: { type: "boolean", default: false },
  },
});

async function measure({ name, commit, files, ask }: (typeof SUBJECTS)[number], scratch: string): Promise<Judged[]> {
  const repo = findClone(flags.repos, name);
  const root = join(scratch, "tree");
  mkdirSync(root);
  const git = ["--git-dir", repo, "--work-tree", root, "read-tree", "--reset", "-u", commit];
  execFileSync("git", git, { env: { ...process.env, GIT_INDEX_FILE: join(scratch, "index") } });

  const { workspace } = await openChange({ repo, range: `${commit}^!` });
  const trees = { after: workspace.after, before: new Snapshot(), changes: [], paths: [] };
  const reader = await loadReader();
  // One for each file, so that each has a whole allowance, as a changed file does.
  const newProject = () => new Workspace(trees, workspace.index, reader);
  const paths = [...trees.after.files.keys()].filter((path) => files.test(path)).sort();
  const sites = sampleReferences(newProject, paths, Number(flags.seed));
  const answers = await ask(root, sites, scratch);
  const cases = sites.map((site, at) => ({ site, answer: answers[at] ?? [] }));
  return [...groupBy(cases, ({ site }) => site.path).values()].flatMap((own) => judgeFile(newProject(), root, own));
}

console.log(HEADER);
for (const subject of SUBJECTS.filter(({ name }) => new RegExp(flags.only).test(name))) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "diffhalo-precision-")));
  try {
    const judged = await measure(subject, scratch);
    const byKind = groupBy(judged, ({ site }) => (site.reference.usage === "call" ? "calls" : "references"));
    for (const kind of ["calls", "references"] as const)
      console.log(tableRow(subject.name, kind, byKind.get(kind) ?? []));
    if (flags.mistakes) console.error(mistakes(judged).join("\n"));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
