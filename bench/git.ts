import { execFileSync } from "node:child_process";

export function git(dir: string, args: string[], input?: string): string {
  return execFileSync("git", ["-C", dir, ...args], { input, encoding: "utf8", maxBuffer: 1 << 30 }).trim();
}
