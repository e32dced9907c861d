import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { analyseDiff } from "../../src/analysis.ts";
import { changeGraph, diffContext } from "../../src/engine.ts";
import { referencesIn } from "../../src/history/recent-commits.ts";
import { handleTrigger } from "../../src/pull/flow.ts";
import { openChange } from "../../src/workspace/open.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { createRepository, scratchDir } from "../support/repository.ts";

const rate = (value, other = 0) => `export const other = ${other};\n\n\n\nexport const rate = ${value};\n`;

function writeHistory({ commit }) {
  commit({ "rate.ts": rate(1), "table.py": "levy = 1\n" }, "Add rates");
  const touch = commit({ "rate.ts": rate(2), "table.py": "levy = 2\n" }, "Raise the rate for @team (#12)\n\nFixes #9");
  commit({ "rate.ts": rate(2, 1), "table.py": "levy = 3\n" }, "Change another line");
  const mass = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`mass${n}.py`, "x = 1\n"]));
  commit({ ...mass, "rate.ts": rate(2, 2) }, "Reformat");
  return touch;
}

test("the commit that last wrote an edited line is shown, and files that change together are linked", async () => {
  const repository = createRepository({ "readme.md": "A shop.\n" });
  const touch = writeHistory(repository);
  const head = repository.commit({ "rate.ts": rate(3, 2) });
  repository.commit({ "rate.ts": rate(4, 2), "later.py": "y = 1\n" }, "Later");
  const request = { repo: repository.dir, range: `${head}^!` };

  const { result, markdown } = await diffContext(request);
  expect(result.history).toMatchObject({
    window: 5,
    shallow: false,
    commits: [{ id: touch, fixes: ["#9"], mentions: ["#12"] }],
  });
  expect(markdown).toContain("2026-01-01 `Raise the rate for @team (#12)` (in `rate.ts`; fixes `#9`)");

  const { nodes } = await changeGraph(request);
  const linked = nodes.flatMap(({ edges }) => edges).filter(({ kind }) => kind === "co-change");
  expect(linked.map(({ to }) => nodes.find(({ id }) => id === to).path)).toEqual(["table.py"]);
  expect((await diffContext({ ...request, options: { history: 0 } })).result.history.commits).toEqual([]);

  const clone = join(scratchDir(), "clone");
  execFileSync("git", ["clone", "--quiet", "--depth=3", pathToFileURL(repository.dir).href, clone]);
  expect((await diffContext({ ...request, repo: clone })).markdown).toContain("Shallow clone: 1 commit of history.");
});

test("a pull request gets the same history in three fetches", async () => {
  const github = await startGitHub({ "readme.md": "A shop.\n" }, { "a.txt": "a\n" });
  writeHistory(github.origin);
  const head = github.push({ "rate.ts": rate(3, 2) }, "main");
  let fetches = 0;
  const count = () =>
    github.interceptOnce(/info\/refs/, (proceed) => {
      fetches++;
      count();
      return proceed();
    });
  count();
  const host = { token: ACCOUNTS.workflow.token, gitDir: scratchDir(), comment: false };
  const { analysis } = await handleTrigger(github.forge(), { kind: "manual", ...github.address }, host);
  expect(analysis.context).toEqual(await diffContext({ repo: github.origin.dir, range: `${head}^!` }));
  expect([analysis.context.result.history.commits.length, fetches]).toEqual([1, 3]);
});

test("references are read as GitHub reads them", () => {
  const message = "Closes: https://github.com/a/b/issues/3, resolves GH-4; see c/d#5 and #4, not &#38;";
  expect(referencesIn(message)).toEqual({ fixes: ["a/b#3", "#4"], mentions: ["c/d#5"] });
});

test("a file that once changed with this one, and is gone, takes no other's turn", async () => {
  const gone = ["a", "b", "c", "d"].map((name) => `test/${name}.test.ts`);
  const version = (n, text) => ({
    "sum.ts": `export const sum = ${n};\n`,
    ...Object.fromEntries(gone.map((path) => [path, text])),
  });
  const { dir } = createRepository(version(1, "a();\n"), version(2, "b();\n"), version(3, null), {
    "sum.ts": "export const sum = 4;\n",
  });
  const { ranking } = analyseDiff(await openChange({ repo: dir, range: "HEAD^!" }));
  expect(ranking.files.reached).toEqual(["sum.ts"]);
});
