import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { ensure } from "../../src/collections.ts";

/** An empty folder that is removed when the run ends. */
export function scratchDir() {
  // The native form also spells out Windows' short names, as git does.
  return realpathSync.native(mkdtempSync(join(process.env.DIFFHALO_TEST_TMP, "test-")));
}

/** Splits one string into files: a line `--- path` starts each, and its indentation is removed from the rest. */
export function filesOf(fixture) {
  if (typeof fixture !== "string") return fixture;
  const indent = /^( *)--- /m.exec(fixture)?.[1] ?? "";
  const [, ...parts] = fixture.replace(new RegExp(`^${indent}`, "gm"), "").split(/^--- (.+)\n/m);
  const files = {};
  for (let i = 0; i < parts.length; i += 2) files[parts[i]] = `${parts[i + 1].trimEnd()}\n`;
  return files;
}

const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "test"],
    [`GIT_${who}_EMAIL`, "test@example.invalid"],
    [`GIT_${who}_DATE`, "2026-01-01T00:00:00Z"],
  ]),
);

/** One for each hash, made once and copied, which spares each repository a process. */
const emptyGitDirs = new Map();

function createGitDir() {
  const dir = scratchDir();
  execFileSync("git", ["init", "--quiet", "--initial-branch=main", "--template=", dir]);
  // Stored, so that the git which diffhalo starts agrees. Git for Windows has other defaults.
  appendFileSync(join(dir, ".git/config"), "[core]\nautocrlf = false\nlongpaths = true\nsymlinks = true\n");
  return join(dir, ".git");
}

/** A real git repository on branch `main`. Files are a fixture string, or paths to contents (null deletes). */
export function createRepository(...commits) {
  const dir = scratchDir();
  const git = (...args) =>
    execFileSync("git", ["-C", dir, "-c", "commit.gpgsign=false", "-c", "maintenance.auto=false", ...args], {
      encoding: "utf8",
      stdio: "pipe",
      env: { ...process.env, ...IDENTITY },
    }).trim();
  const write = (files) => {
    for (const [path, content] of Object.entries(filesOf(files))) {
      if (content === null) {
        rmSync(join(dir, path));
        continue;
      }
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), content);
    }
  };
  const inGitDir = (name) => readFileSync(join(dir, ".git", name), "utf8").trim();
  const commit = (files = {}, message = "change") => {
    write(files);
    git("add", "--all", "--force");
    git("commit", "--quiet", "--allow-empty", "-m", message);
    const head = inGitDir("HEAD");
    return head.startsWith("ref: ") ? inGitDir(head.slice("ref: ".length)) : head;
  };
  cpSync(ensure(emptyGitDirs, process.env.GIT_DEFAULT_HASH, createGitDir), join(dir, ".git"), { recursive: true });
  for (const files of commits) commit(files);
  return { dir, git, write, commit };
}
