import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { clip } from "../src/text/wording.ts";

/** Flags for the commands that write a commit. */
export const IDENTITY = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];

export function git(dir: string, args: string[], input?: string): string {
  return execFileSync("git", ["-C", dir, ...args], { input, encoding: "utf8", maxBuffer: 1 << 30 }).trim();
}

export function gitLines(dir: string, ...args: string[]): string[] {
  return git(dir, args).split("\n").filter(Boolean);
}

/** Pathspecs for all but lockfiles. */
export const NO_LOCKFILES = [".", ":!*.lock", ":!*lock.yaml", ":!*lock.json"];

/** The diff that `args` ask git for, without its headers, and cut to fit a reader's sheet. */
export function shortDiff(dir: string, args: string[], most: { diffLines: number; width: number }): string {
  const lines = gitLines(dir, ...args).filter((line) => !/^(diff --git|index |--- )/.test(line));
  const cut = lines.length > most.diffLines ? [`(${lines.length - most.diffLines} more lines)`] : [];
  return [...lines.slice(0, most.diffLines).map((line) => clip(line, most.width)), ...cut].join("\n");
}

/** Makes `dir` a repository, with one commit for each set of files, written over the last. */
export function commitEach(dir: string, versions: Record<string, string>[]): void {
  git(dir, ["init", "--quiet"]);
  for (const files of versions) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), text);
    }
    git(dir, ["add", "."]);
    git(dir, [...IDENTITY, "commit", "--quiet", "-m", "change"]);
  }
}
