import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Checker, Place } from "./checker.ts";

/** The uses that `go/types` records. */
export const askGo: Checker = (root, sites, scratch) => {
  const program = fileURLToPath(new URL("uses.go", import.meta.url));
  const env = { ...process.env, CGO_ENABLED: "0", GOTOOLCHAIN: "local" };
  const output = execFileSync("go", ["run", program, root], { cwd: scratch, env, maxBuffer: 2 ** 28 });
  const uses: Record<string, Place> = JSON.parse(output.toString());
  return sites.map(({ path, line, name }) => [uses[`${join(root, path)}:${line}:${name}`] ?? []].flat());
};
