import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { createRepository, scratchDir } from "./support/repository.ts";

// Compiled once, since tsx would do it at every start.
const SCRIPT = join(scratchDir(), "release.mjs");
buildSync({ entryPoints: ["scripts/release.ts"], outfile: SCRIPT, bundle: true, platform: "node", format: "esm" });

const manifest = (version) => ({ "package.json": JSON.stringify({ version, scripts: { bundle: "node bundle.js" } }) });

/** A project whose bundle is a copy of src/, with a bare remote. */
function project(version = "1.2.0") {
  const repo = createRepository({
    "bundle.js": 'require("node:fs").cpSync("src", "dist", { recursive: true });',
    ...{ "src/a.js": "1", "dist/a.js": "1" },
  });
  const remote = scratchDir();
  repo.git("init", "--quiet", "--bare", "--initial-branch=main", remote);
  repo.git("remote", "add", "origin", remote);
  const land = (files) => {
    const commit = repo.commit(files);
    repo.git("push", "--quiet", "origin", "main");
    return commit;
  };
  const release = (step) =>
    spawnSync(process.execPath, [SCRIPT, step], {
      cwd: repo.dir,
      encoding: "utf8",
    });
  const tags = () => {
    const rows = repo.git("ls-remote", "--tags", "origin").matchAll(/(\w+)\trefs\/tags\/(.+)/g);
    return Object.fromEntries([...rows].map(([, commit, name]) => [name, commit]));
  };
  return { ...repo, remote, first: land(manifest(version)), land, release, tags };
}

const refusal = (words) => ({ status: 1, stderr: expect.stringContaining(words) });

test("each version gets its tag, and the major tag follows all but a prerelease", () => {
  const { first, land, release, tags } = project("1.9.0");
  expect(release("check")).toMatchObject({ status: 0, stdout: "Ready to tag v1.9.0 and v1.\n" });
  expect(tags()).toEqual({});
  release("tag");
  expect(tags()).toEqual({ "v1.9.0": first, v1: first });

  const [second, candidate] = ["1.10.0", "1.11.0-rc.1"].map((version) => {
    const commit = land(manifest(version));
    expect(release("tag").status).toBe(0);
    return commit;
  });
  expect(tags()).toEqual({ "v1.9.0": first, "v1.10.0": second, "v1.11.0-rc.1": candidate, v1: second });

  land(manifest("1.9.1"));
  expect(release("tag")).toMatchObject(refusal("would move v1 back from v1.10.0"));
});

test("a version that has a tag is refused by both steps", () => {
  const { first, land, release, tags } = project();
  release("tag");
  land({ "notes.txt": "later" });
  for (const step of ["check", "tag"]) expect(release(step)).toMatchObject(refusal("v1.2.0 exists"));
  expect(tags()).toEqual({ "v1.2.0": first, v1: first });
});

test("the version's tag is not set when the remote refuses the major tag", () => {
  const { remote, release, tags } = project();
  writeFileSync(join(remote, "refs/tags/v1.lock"), "");
  expect(release("tag").status).toBe(1);
  expect(tags()).toEqual({});
});

test.each([
  ["a changed bundle", "check", ({ land }) => land({ "src/a.js": "2" }), "dist/ is stale"],
  ["a new file in the bundle", "check", ({ land }) => land({ "src/b.js": "2" }), "dist/b.js"],
  ["uncommitted work", "tag", ({ write }) => write({ "src/a.js": "2" }), "uncommitted"],
  ["a commit off the default branch", "tag", ({ commit }) => commit(), "default branch"],
  ["a malformed version", "tag", ({ land }) => land(manifest("1.2")), "not of the form"],
  ["an unknown step", "publish", () => {}, "Name a step"],
])("%s is refused", (_, step, arrange, words) => {
  const repo = project();
  arrange(repo);
  expect(repo.release(step)).toMatchObject(refusal(words));
  expect(repo.tags()).toEqual({});
});
