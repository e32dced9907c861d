import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

/** Process tests run a fresh bundle, so they never pass on a stale `dist/`. */
export default function bundleForTests() {
  mkdirSync(".scratch", { recursive: true });
  const dir = mkdtempSync(resolve(".scratch", "bundle-"));
  process.on("exit", () => rmSync(dir, { recursive: true, force: true }));
  execFileSync(process.execPath, ["--import", "tsx", "scripts/bundle.ts", join(dir, "dist")], { stdio: "inherit" });
  process.env.DIFFHALO_TEST_DIST = join(dir, "dist");
}
