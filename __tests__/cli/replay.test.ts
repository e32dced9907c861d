import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { exhibitsOf } from "../../src/replay/exhibits.ts";
import { PLAIN } from "../../src/replay/text.ts";
import { MAX_FILE_BYTES } from "../../src/repo/blobs.ts";
import { HALF_FIX, JOBS } from "../support/forgotten.ts";
import { createRepository, scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";

const CONFIG = ".github/diffhalo.yml";
const TITLE = "Tell <img src=x> @team \x1b[2J";

// A merge with a lead, a squash that breaks three calls and tries to hide them, and two plain commits.
const { dir, git, commit } = createRepository(JOBS);
git("checkout", "-qb", "dates");
commit(HALF_FIX);
for (let more = 0; more < 8; more++) git("commit", "--allow-empty", "-m", "polish");
git("checkout", "-q", "main");
git("merge", "--no-ff", "dates", "-m", "Merge pull request #7 from a/dates\n\nCompare whole days");
const merge = git("rev-parse", "HEAD");
const broken = { "jobs/notify.ts": JOBS["jobs/notify.ts"].replace("string)", "string, at: Date)") };
commit({ ...broken, [CONFIG]: "ignore: [jobs/**]\n" }, `${TITLE} (#8)`);
commit({ [CONFIG]: "bugdet: 1\n" }, "Spoil the config");
commit({ [CONFIG]: null }, "Drop the config");
git("config", "uploadpack.allowFilter", "true");

const replay = (...args) => callCli(["replay", ...args], { cwd: dir });

function clone(...flags) {
  const copy = scratchDir();
  git("clone", "-q", "--bare", ...flags, pathToFileURL(dir).href, copy);
  return copy;
}

test("the verdict comes first, then what was said, the silent changes, and the one that failed", async () => {
  const { status, stdout, stderr } = await replay();
  expect(status).toBe(0);
  expect(stderr).toMatch(/^(Checking \d of 4: \w{7}\n){4}$/);
  const inOrder = [
    "diffhalo would have commented on 2 of 3 changes.",
    "Set to every kind of finding, it would have stopped 1 of 3: 1 for stale-caller.",
    "Tell <img src=x> @team \\u001b[2J (#8)",
    "jobs/bill.ts:7: This call of notify no longer fits",
    "Signatures: notify",
    "Compare whole days (#7)",
    "+    if (startOfDay(graceEnd) <= startOfDay(today)) {",
    "Would have stayed silent (1)",
    "Spoil the config",
    "Drop the config: .github/diffhalo.yml, line 1",
  ];
  expect(stdout).toMatch(new RegExp(inOrder.map((text) => text.replace(/\W/g, "\\$&")).join(".*"), "s"));
});

test("the file's ending chooses the format, in which a title stays text, and a stop does not fail the run", async () => {
  const written = async (name) => {
    const file = join(scratchDir(), name);
    const { status, stderr } = await replay("HEAD~2", "--last", "1", "--fail-on", "stale-caller", "-o", file);
    expect([status, stderr]).toEqual([0, expect.stringContaining("`fail-on: stale-caller` would have stopped 1 of 1")]);
    return readFileSync(file, "utf8");
  };
  const page = await written("report.html");
  expect(page).toContain("Tell &#60;img src=x&#62;");
  expect(page).not.toMatch(/<img|<script|<link/);
  expect(await written("report.md")).toContain("`Tell <img src=x> @team \\u001b[2J (#8)`");
});

test("a merged branch is one change, however long", async () => {
  const { changes } = JSON.parse((await replay(merge, "--last", "1", "--format", "json")).stdout);
  expect(changes).toMatchObject([{ head: merge, number: 7, comment: true, leads: [{ path: "jobs/remind.ts" }] }]);
});

test("a shallow or partial clone says what it lacks, and nothing is fetched", async () => {
  const shallow = await replay("--repo", clone("--depth=3"));
  expect(shallow.stdout).toContain("only 2 changes. Run `git fetch --deepen=18`");
  const partial = await replay(merge, "--repo", clone("--filter=blob:none"));
  expect(partial.status).toBe(2);
  expect(partial.stdout).toMatch(/^None of 1 change .*--refetch.*lacks a version of jobs\/bill.ts/s);
});

test("a file that cannot be read, and that no change touches, is named once", async () => {
  const own = createRepository({
    "a.py": "def one(): ...\ndef two(): ...\n",
    "table.py": "#".repeat(MAX_FILE_BYTES + 1),
  });
  own.commit({ "a.py": "def two(): ...\n" });
  own.commit({ "a.py": "x = 1\n" });
  const { stdout } = await replay("--repo", own.dir);
  expect(stdout.match(/.*table\.py/g)).toEqual(["- Not searched for uses of what changed: table.py"]);
});

test.each([
  [["--last", "0"], /--last must be a whole number/],
  [["HEAD~4"], /no commit before "HEAD~4"/],
  [["nowhere"], /"nowhere" is not a commit/],
])("%j is refused", async (args, message) => {
  expect(await replay(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("a lead's line is shown below a blank one, and a patch under its file's own name", () => {
  const lead = { path: "é.py", line: 2, cause: { path: "b.py", line: 1 }, edit: "", code: "\nload()" };
  expect(exhibitsOf(lead)[0].rows.at(-1)).toEqual({ mark: " ", line: 2, text: "load()" });
  const [a, b] = ["a", "b"].map((side) => `"${side}/\\303\\251.py"`);
  const patch = `diff --git ${a} ${b}\n--- ${a}\n+++ ${b}\n@@ -2,1 +2,1 @@\n-load()\r\n+read()\r\n`;
  expect(exhibitsOf({ ...lead, patch })).toMatchObject([
    { caption: "suggested: é.py", rows: [{ text: "load()" }, { line: 2, text: "read()" }] },
  ]);
});

test("text that starts with :: is shown as written, and never starts a line", () => {
  expect(PLAIN.block(["   ::std::exit(1);", " ::error::x\n::error::y ##[error]"]).split("\n")).toEqual([
    "   |    ::std::exit(1);",
    "   |  ::error::x\\n::error::y ## [error]",
  ]);
  expect([PLAIN.quote("::Cart"), PLAIN.sentence("::Cart is gone")]).toEqual(["::Cart", "::Cart is gone"]);
});
