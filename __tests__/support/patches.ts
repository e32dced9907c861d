import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchDir } from "./repository.ts";

/** The files once `git apply` has taken each patch in turn. */
export function applyPatches(files, patches) {
  const dir = scratchDir();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  for (const input of patches)
    execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd: dir, input, stdio: "pipe" });
  return Object.fromEntries(Object.keys(files).map((path) => [path, readFileSync(join(dir, path), "utf8")]));
}
