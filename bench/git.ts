import { execFileSync } from "node:child_process";

/** Flags for the commands that write a commit. */
export const IDENTITY = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];

export function git(dir: string, args: string[], input?: string): string {
  return execFileSync("git", ["-C", dir, ...args], { input, encoding: "utf8", maxBuffer: 1 << 30 }).trim();
}

export function gitLines(dir: string, ...args: string[]): string[] {
  return git(dir, args).split("\n").filter(Boolean);
}
