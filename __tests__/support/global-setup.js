import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** The suite starts some 15,000 processes, which is most of its time. */
const QUICK = {
  // Each start copies the worker's page tables, which huge pages keep small.
  GLIBC_TUNABLES: ["arena_max=1", "hugetlb=1", "mmap_threshold=33554432", "top_pad=16777216"]
    .map((setting) => `glibc.malloc.${setting}`)
    .join(":"),
  NODE_OPTIONS: `--require ${JSON.stringify(resolve("__tests__/support/short-runs.cjs"))}`,
  GIT_TEST_FSYNC: "0",
};

const MEMORY = "/dev/shm";
const ROOM_NEEDED = 2e9;

/** Repositories are made quicker in memory, where Linux has the room and lets hooks run there. */
function temporaryRoot() {
  const mounts = existsSync("/proc/mounts") ? readFileSync("/proc/mounts", "utf8") : "";
  const mount = mounts.split("\n").findLast((line) => line.includes(` ${MEMORY} tmpfs rw`));
  if (!mount || mount.includes("noexec")) return tmpdir();
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > ROOM_NEEDED ? MEMORY : tmpdir();
}

/** Makes the run's temporary folder, and a fresh bundle, so that process tests never pass on a stale `dist/`. */
export default function setUp() {
  mkdirSync(".scratch", { recursive: true });
  const bundle = mkdtempSync(resolve(".scratch", "bundle-"));
  const temporary = mkdtempSync(join(temporaryRoot(), "diffhalo-"));
  execFileSync(process.execPath, ["--import", "tsx", "scripts/bundle.ts", join(bundle, "dist")], { stdio: "inherit" });
  process.env.DIFFHALO_TEST_DIST = join(bundle, "dist");
  process.env.DIFFHALO_TEST_TMP = temporary;
  Object.assign(process.env, QUICK, { TMPDIR: temporary });
  return () => {
    for (const dir of [bundle, temporary]) rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
}
