// Whether `fix` leaves real code sound. Patches are rare on whole commits, so each case is a commit that renames
// something or repeats an edit, with one file put back. It is checked out, fixed, parsed, and fixed again.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import { groupBy, unique } from "../src/collections.ts";
import { diffCheck } from "../src/engine.ts";
import { planFixes } from "../src/fix/plan.ts";
import { writeAll } from "../src/fix/write.ts";
import { decodeText, splitLines } from "../src/repo/decode.ts";
import { Git } from "../src/repo/git.ts";
import { borrowObjects, commitWithout } from "../src/repo/restage.ts";
import { withScratchDir } from "../src/repo/scratch.ts";
import { MemoryCache } from "../src/workspace/memory-cache.ts";
import { SourceFile } from "../src/workspace/source-file.ts";
import type { Workspace } from "../src/workspace/workspace.ts";
import { findClone } from "./clones.ts";
import { git } from "./git.ts";

const PROJECTS = {
  "gin-gonic/gin": "dcaa4296d111",
  "etcd-io/bbolt": "4e65d8fd8c1f",
  "honojs/hono": "28a9c128912d",
  "Textualize/rich": "42899d8a0a96",
  "google/gson": "9835b6f90192",
  "BurntSushi/ripgrep": "3fce3b5bb023",
};
const MOST_FILES = 12;
const MOST_DIFF_BYTES = 15_000;
const DECLARES = /^(def|class|func|fn|function|const|type|struct|enum|interface|void|boolean|\))$/;
/** Each reads standard input, and fails on a syntax error. */
const PARSERS: Record<string, string[]> = {
  ".go": ["gofmt", "-e"],
  ".json": ["node", "-e", "JSON.parse(fs.readFileSync(0, 'utf8'))"],
  ".py": ["python3", "-c", "import sys; compile(sys.stdin.buffer.read(), 'file', 'exec')"],
  ".rs": ["rustfmt", "--edition", "2021"],
  ".toml": ["python3", "-c", "import sys, tomllib; tomllib.load(sys.stdin.buffer)"],
  ".xml": ["python3", "-c", "import sys, xml.dom.minidom as dom; dom.parse(sys.stdin.buffer)"],
};

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    only: { type: "string", default: "" },
    each: { type: "string", default: "35" },
    show: { type: "boolean", default: false },
    commit: { type: "string", default: "" },
  },
});

/** Each line's edit, as the words and signs between what its two versions share at either end. */
function* lineEdits(diff: string) {
  for (const file of diff.split(/^diff --git .*\n/m)) {
    const path = /^--- a\/(.*)\n\+\+\+ b\/\1$/m.exec(file)?.[1];
    if (!path) continue;
    for (const hunk of file.split(/^@@.*\n/m).slice(1)) {
      const rowsOf = (mark: RegExp) => hunk.match(mark)?.map((row): string[] => row.match(/\w+|\S/g) ?? []) ?? [];
      const [removed, added] = [rowsOf(/(?<=^-).*/gm), rowsOf(/(?<=^\+).*/gm)];
      if (removed.length !== added.length) continue;
      for (const [at, was] of removed.entries()) {
        const is = added[at] ?? [];
        let before: string | undefined;
        while (was.length > 0 && was[0] === is[0]) before = was.shift() && is.shift();
        while (was.length > 0 && was.at(-1) === is.at(-1)) was.pop() && is.pop();
        const isRename = was.length === 1 && is.length === 1 && DECLARES.test(before ?? "");
        if (was.length + is.length > 0) yield { path, edit: `${was.join(" ")} -> ${is.join(" ")}`, isRename };
      }
    }
  }
}

/** The last file that follows a definition's new name, or that has an edit which two other files have too. */
function fileToRestore(diff: string): string | undefined {
  for (const alike of groupBy(lineEdits(diff), ({ edit }) => edit).values()) {
    const renamer = alike.find(({ isRename }) => isRename)?.path;
    const paths = unique(alike.map(({ path }) => path)).filter((path) => path !== renamer);
    if (paths.length >= (renamer ? 1 : 3)) return paths.at(-1);
  }
  return undefined;
}

function* casesOf(clone: string, tip: string) {
  const log = git(clone, ["log", "--no-merges", "--min-parents=1", "--no-renames", "--format=%x00%H %P", "--raw", tip]);
  for (const entry of log.split("\0").slice(1)) {
    const [head = "", base = ""] = entry.split(/\s/);
    const files = entry.match(/^:/gm)?.length ?? 0;
    if (files < 2 || files > MOST_FILES || !new RegExp(`^(${flags.commit})`).test(head)) continue;
    // It fails, and so gives no case, for a long diff or one whose files the clone lacks.
    const diff = spawnSync("git", ["-C", clone, "diff", "-U0", base, head], { maxBuffer: MOST_DIFF_BYTES });
    const restored = diff.status === 0 && fileToRestore(diff.stdout.toString());
    if (restored) yield { base, head, restored };
  }
}

/** By the language's own tool where it is installed, or else by diffhalo's grammar. Undefined for plain text. */
function syntaxErrors(path: string, input: Buffer, workspace: Workspace): [by: string, count: number] | undefined {
  const [tool, ...args] = PARSERS[extname(path)] ?? [];
  const run = tool ? spawnSync(tool, args, { input }) : undefined;
  if (tool && run && !run.error) return [tool, Number(run.status !== 0)];
  const facts = workspace.parseWhole(
    new SourceFile(path, "head", splitLines(decodeText(input)), workspace.languageAt(path)),
  );
  return facts && ["tree-sitter", facts.errors.length];
}

const totals = new Map(["cases", "patches", "refused", "files broken", "changed again"].map((what) => [what, 0]));
const count = (what: string, more = 1) => totals.set(what, (totals.get(what) ?? 0) + more);

async function measure(name: string, repo: string, range: string, real: string, memory: MemoryCache) {
  const planned = async () => {
    const { checked } = await diffCheck({ repo, range, memory, options: { history: 0 } });
    return { ...planFixes(checked), workspace: checked.workspace };
  };
  const { taken, refused, rewrites, workspace } = await planned();
  count("cases");
  count("patches", taken.length);
  count("refused", refused.length);
  for (const { lead, reason } of refused) console.log(`${name} refused ${lead.rule}: ${reason}`);
  if (taken.length === 0) return;
  count("cases with a patch");
  writeAll(rewrites);
  for (const { path, file } of rewrites) {
    const [, before = 0] = syntaxErrors(path, file.bytes, workspace) ?? [];
    const [by = "nothing", after = 0] = syntaxErrors(path, readFileSync(file.place), workspace) ?? [];
    const verdict =
      after > before ? "BROKEN" : git(repo, ["diff", real, "--", path]) ? "not broken" : "as its author left it";
    // A file that did not parse before shows nothing.
    count(before > 0 || by === "nothing" ? "files not judged" : `${extname(path)} files parsed by ${by}`);
    count("files broken", Number(after > before));
    count("files as their authors left them", Number(verdict.startsWith("as")));
    console.log(`${name} ${path}: ${verdict}`);
  }
  if (flags.show) console.log(`${taken.map(({ rule }) => rule).join(", ")}\n${git(repo, ["diff", "-U1"])}`);
  const again = await planned();
  count("changed again", Number(again.rewrites.length > 0));
  for (const { rule, file, line } of again.taken) console.log(`${name} AGAIN ${rule} ${file.path}:${line}`);
}

for (const [project, tip] of Object.entries(PROJECTS).filter(([name]) => new RegExp(flags.only).test(name))) {
  const clone = findClone(flags.repos, project);
  await withScratchDir(async (dir) => {
    const staging = await borrowObjects(new Git(clone), join(dir, ".git"));
    git(staging.dir, ["config", "core.bare", "false"]);
    // A clone may have been made without its large files.
    git(dir, ["sparse-checkout", "set", "--no-cone", "/*", "!*.gz", "!*.gif", "!*.png", "!*.jpg", "!*.jar", "!*.zip"]);
    const memory = new MemoryCache();
    let left = Number(flags.each);
    for (const { base, head, restored } of casesOf(clone, tip)) {
      git(dir, ["checkout", "--quiet", "--force", "--detach", await commitWithout(staging, base, head, [restored])]);
      await measure(`${project} ${head.slice(0, 10)}`, dir, base, head, memory);
      if (--left === 0) break;
    }
  });
}
console.log(Array.from(totals, ([what, total]) => `${total} ${what}`).join("\n"));
process.exitCode = totals.get("files broken") || totals.get("changed again") ? 1 : 0;
