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
