import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Installs packages, once, into a virtual environment in the cache folder, and returns its folder of programs. */
export function pythonWith(cache: string, packages: string[]): string {
  const bin = join(cache, "venv", "bin");
  const receipt = join(cache, "venv", `${packages.join("+")}.installed`);
  if (existsSync(receipt)) return bin;
  if (!existsSync(bin)) execFileSync("python3", ["-m", "venv", join(cache, "venv")], { stdio: "inherit" });
  execFileSync(join(bin, "pip"), ["install", "--quiet", ...packages], { stdio: "inherit" });
  writeFileSync(receipt, "");
  return bin;
}

/** Runs a rival with telemetry off and its caches in ours. */
export function runRival(cache: string, program: string, args: string[], input = ""): string {
  const env = { ...process.env, DO_NOT_TRACK: "1", HF_HUB_DISABLE_TELEMETRY: "1", XDG_CACHE_HOME: cache };
  return execFileSync(program, args, { env, input, stdio: "pipe", maxBuffer: 1 << 28, encoding: "utf8" });
}
