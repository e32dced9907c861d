import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { DiffhaloError } from "../../src/errors.ts";
import { runCli } from "../cli/run-cli.ts";
import { createRepository, scratchDir } from "../support/repository.ts";
import { contextOf, EDIT, SHOP } from "./check.ts";

/** On `topic`, which edits price.ts, while `main` has moved on. */
function forked() {
  const repo = createRepository({ ...SHOP, "docs/a.txt": "a\n" });
  repo.git("branch", "topic");
  repo.commit({ "main.txt": "later\n" });
  repo.git("checkout", "-q", "topic");
  repo.commit(EDIT);
  return repo;
}

function clone(repo, ...flags) {
  const dir = scratchDir();
  repo.git("clone", "-q", ...flags, pathToFileURL(repo.dir).href, dir);
  return { dir };
}

const changed = async (repo, range) => (await contextOf(repo, { range })).files.map(({ path }) => path);

test("two dots compare trees, and three start at the merge base", async () => {
  const repo = forked();
  expect(await changed(repo, "main..topic")).toEqual(["main.txt", "price.ts"]);
  expect(await changed(repo, "main...topic")).toEqual(["price.ts"]);
  expect((await contextOf(repo, { range: "main..main" })).markdown).toContain("No changes.");
});

test("no range takes the branch with its uncommitted work, and writes nothing", async () => {
  const repo = forked();
  repo.write({ "staged.txt": "s\n" });
  repo.git("add", "staged.txt");
  repo.write({ "untracked.txt": "u\n", "docs/a.txt": null, ".git/info/exclude": "*.log\n", "a.log": "l\n" });
  const state = () => [repo.git("status", "--porcelain"), repo.git("count-objects")];
  const before = state();
  const { head, paths } = await contextOf(repo, { range: undefined });
  expect(head).toBeNull();
  expect(paths("changed")).toEqual(["docs/a.txt", "price.ts", "staged.txt", "untracked.txt"]);
  expect(state()).toEqual(before);
});

test("bare, shallow, a worktree and a subfolder give one result", async () => {
  const repo = forked();
  const linked = { dir: join(scratchDir(), "linked") };
  repo.git("worktree", "add", "-q", "--detach", linked.dir);
  const { markdown } = await contextOf(repo);
  const folders = [linked, { dir: join(repo.dir, "docs") }];
  for (const other of [clone(repo, "--bare"), clone(repo, "--depth=2"), ...folders]) {
    expect((await contextOf(other)).markdown.replace(" Shallow clone: 1 commit of history.", "")).toBe(markdown);
  }
  for (const other of folders) expect(await changed(other, undefined)).toEqual(["price.ts"]);
}, 30_000);

test("a first commit, made or not, is all additions", async () => {
  const repo = createRepository();
  repo.write(SHOP);
  expect(await changed(repo, undefined)).toEqual(["cart.ts", "price.ts"]);
  repo.commit();
  expect(await changed(repo, "HEAD^!")).toEqual(["cart.ts", "price.ts"]);
});

test("attributes and git settings have no effect", async () => {
  const repo = createRepository({ ...SHOP, ".gitattributes": "*.ts -diff export-ignore\n" }, EDIT);
  const settings = { "diff.noprefix": "true", "diff.external": "false", "color.ui": "always", "diff.renames": "false" };
  const plain = await contextOf(repo);
  expect([plain.paths("changed"), plain.paths("caller")]).toEqual([["price.ts"], ["cart.ts"]]);
  for (const setting of Object.entries(settings)) repo.git("config", ...setting);
  expect((await contextOf(repo)).markdown).toBe(plain.markdown);
  // One more file in the tree makes each word a little rarer, which moves the confidences.
  const code = ({ fragments }) =>
    fragments
      .filter(({ path }) => path !== ".gitattributes")
      .map((fragment) => ({ ...fragment, confidence: undefined }));
  expect(code(plain)).toEqual(code(await contextOf(createRepository(SHOP, EDIT))));
});

test("nor have the user's own git settings, on uncommitted work", async () => {
  const repo = createRepository({ ...SHOP, ".gitattributes": "*.ts -diff export-ignore\n" });
  repo.write(EDIT);
  const home = scratchDir();
  const GIT_CONFIG_GLOBAL = join(home, ".gitconfig");
  writeFileSync(GIT_CONFIG_GLOBAL, "[diff]\nnoprefix = true\nexternal = false\n[color]\nui = always\n");
  const { stdout } = runCli(["diff", "HEAD"], { cwd: repo.dir, home, env: { GIT_CONFIG_GLOBAL } });
  expect(stdout).toContain("+  return n * 3;");
  expect(stdout).toBe((await contextOf(repo, { range: "HEAD" })).markdown);
});

function withoutDefaultBranch() {
  const repo = createRepository(SHOP);
  repo.git("branch", "-m", "other");
  return repo;
}

test.each([
  ["an unknown ref", forked, "nope..HEAD", /"nope" is not a commit.*Check the spelling/],
  ["a ref with a dash", forked, "--all..HEAD", /"--all" is not a commit.*Check the spelling/],
  ["a ref with a newline", forked, "a\nb", /is not a commit/],
  ["a plain folder", () => ({ dir: scratchDir() }), undefined, /not a git repository.*--repo/],
  ["a missing folder", () => ({ dir: join(scratchDir(), "none") }), undefined, /not a git repository/],
  ["no default branch", withoutDefaultBranch, undefined, /No default branch.*Name a range/],
  ["a bare repository with no range", () => clone(forked(), "--bare"), undefined, /no working tree/],
  [
    "a parent beyond a shallow clone",
    () => clone(forked(), "--depth=1"),
    "HEAD^!",
    /^the parent of "HEAD" is not in .*git fetch --deepen=1/,
  ],
  [
    "a shallow fork",
    () => clone(forked(), "--depth=1", "--no-single-branch"),
    "origin/main...HEAD",
    /no history.*git fetch --unshallow/,
  ],
])("%s fails in one line, with its cause and remedy", async (_, make, range, cause) => {
  const error = await contextOf(make(), { range }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DiffhaloError);
  expect(error.message).toMatch(cause);
  expect(error.message).not.toContain("\n");
});
