import { expect, test } from "vitest";
import { accusationsIn } from "../../src/evaluation/accusations.ts";
import { repairsOf } from "../../src/evaluation/repairs.ts";
import { Git } from "../../src/repo/git.ts";
import { readMergedChanges } from "../../src/repo/merged-changes.ts";
import { createRepository } from "../support/repository.ts";

const ID = "1a2b3c4d5e6f".padEnd(40, "0");
const HOUR = 3600;

/** What the miner makes of a message that comes some hours after pull request 12. */
function basisOf(message, { hours = 1, author = "a" } = {}) {
  const change = (id, number, own) => ({ base: "0", head: id, number, commits: [{ id, parents: ["0"], ...own }] });
  const changes = [
    change("f".repeat(40), 13, { message, author, time: hours * HOUR }),
    change(ID, 12, { message: "Add tax (#12)", author: "a", time: 0 }),
  ];
  return [...accusationsIn(changes)].map(({ basis }) => basis).join();
}

test.each([
  ["Round once\n\nRegression in 1a2b3c4d.", "named"],
  ["Round once\n\nThis was broken by\nhttps://example.invalid/shop/pull/12", "named"],
  ["Round once\n\nFixes: 1a2b3c4d5e6f (Add tax)", "named"],
  ["#12 introduced a second rounding", "named"],
  ["Fix the rounding (follow-up to #12)", "named"],
  ["Add more taxes (follow-up to #12)", ""],
  ["Round once\n\nFixes #12", ""],
  ["Fix a regression (#13)", ""],
  ["Fix a regression. See #12 for the design", ""],
  ["Forgot the template", "admitted"],
])("%j gives %j", (message, basis) => expect(basisOf(message)).toBe(basis));

test("an admission blames only its own author's recent change", () => {
  expect([basisOf("Forgot it", { hours: 100 }), basisOf("Forgot it", { author: "b" })]).toEqual(["", ""]);
});

test("a merged branch is one culprit, and a repair is numbered as the culprit left its file", async () => {
  const lines = (...rest) =>
    `${Array.from({ length: 9 }, (_, at) => `line${at}();`)
      .concat(rest)
      .join("\n")}\n`;
  const repo = createRepository({ "a.ts": lines("net();"), "page.html": "<p>\n{{ net }}\n</p>\n" });
  const base = repo.git("rev-parse", "HEAD");
  repo.git("switch", "--quiet", "--create", "tax");
  const blamed = repo.commit({ "a.ts": lines("gros();") });
  repo.commit({ "b.ts": "b();\n" }, "Forgot b");
  repo.git("switch", "--quiet", "main");
  repo.git("merge", "--quiet", "--no-ff", "-m", "Merge pull request #12 from fork/tax", "tax");
  const head = repo.git("rev-parse", "HEAD");
  repo.commit({ "page.html": "<h1>Shop</h1>\n<p>\n{{ net }}\n</p>\n" });
  const mended = {
    "a.ts": lines("gross();"),
    "page.html": "<h1>Shop</h1>\n<p>\n{{ gross }}\n</p>\n",
    "a.test.ts": "x();\n",
  };
  repo.commit(mended, `Show it\n\nBroken by ${blamed.slice(0, 8)}`);

  const git = new Git(repo.dir);
  const [{ culprit, fix }, ...others] = accusationsIn(await readMergedChanges(git, "HEAD", 100));
  expect([culprit, others]).toMatchObject([{ base, head, number: 12 }, []]);
  expect(await repairsOf(git, culprit, { base: fix.parents[0], head: fix.id })).toMatchObject([
    { path: "a.ts", first: 10, isInside: true },
    { path: "page.html", first: 2, isInside: false },
  ]);
});
