import { execFileSync } from "node:child_process";

/** Runs npm and gives its output. On Windows `npm` is a batch file, so the script behind it is run where npm names it. */
export function npm(args: string[], cwd?: string): string {
  const script = process.env.npm_execpath;
  const [program, ...first]: [string, ...string[]] = script ? [process.execPath, script] : ["npm"];
  return execFileSync(program, [...first, ...args], { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}
