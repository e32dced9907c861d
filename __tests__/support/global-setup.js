import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** The suite starts some 20,000 processes, which is most of its time. */
const QUICK = {
  // Each start copies the worker's page tables, which huge pages keep small.
  GLIBC_TUNABLES: ["arena_max=1", "hugetlb=1", "mmap_threshold=33554432", "top_pad=16777216"]
    .map((setting) => `glibc.malloc.${setting}`)
    .join(":"),
  NODE_OPTIONS: `--require ${JSON.stringify(resolve("__tests__/support/short-runs.cjs"))}`,
  GIT_TEST_FSYNC: "0",
};

/** Makes the run's temporary folder, and a fresh bundle, so that process tests never pass on a stale `dist/`. */
export default function setUp() {
  mkdirSync(".scratch", { recursive: true });
  const [bundle, temporary] = [mkdtempSync(resolve(".scratch", "bundle-")), mkdtempSync(join(tmpdir(), "diffhalo-"))];
  execFileSync(process.execPath, ["--import", "tsx", "scripts/bundle.ts", join(bundle, "dist")], { stdio: "inherit" });
  process.env.DIFFHALO_TEST_DIST = join(bundle, "dist");
  process.env.DIFFHALO_TEST_TMP = temporary;
  Object.assign(process.env, QUICK);
  return () => {
    for (const dir of [bundle, temporary]) rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
}
