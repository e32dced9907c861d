import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { announceCap } from "../../src/pull/review/spend.ts";
import { remark, startModel } from "../support/github/model.ts";
import { BREAKING_CHANGE, GATE, priceChange, SHOP } from "../support/github/shop.ts";
import { FORK, jobTokenOf, PATH, startGitLab, TOKEN } from "../support/gitlab/fake-gitlab.ts";
import { CODE_QUALITY } from "../support/gitlab/schemas.ts";
import { createRepository, filesOf, scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";
import { CLI } from "./run-cli.ts";

const EXAMPLE = readFileSync("docs/workflows/gitlab-ci.yml", "utf8");
const GATED_SHOP = { ...filesOf(SHOP), "src/till.ts": filesOf(SHOP)["src/checkout.ts"], ...GATE };
const SOFTENED = { ...filesOf(BREAKING_CHANGE), ".github/diffhalo.yml": "fail-on: []\n" };

/** Those of a detached pipeline that runs in `project`. */
const variablesOf = ({ url, base, head }, project = PATH) => ({
  CI_API_V4_URL: `${url}/api/v4`,
  CI_COMMIT_SHA: head,
  CI_JOB_TOKEN: jobTokenOf(project),
  CI_PROJECT_URL: `${url}/${project}`,
  CI_MERGE_REQUEST_IID: "7",
  CI_MERGE_REQUEST_PROJECT_PATH: PATH,
  CI_MERGE_REQUEST_PROJECT_URL: `${url}/${PATH}`,
  CI_MERGE_REQUEST_SOURCE_PROJECT_PATH: project,
  CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: "",
  CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
  CI_MERGE_REQUEST_DIFF_BASE_SHA: base,
  CI_MERGE_REQUEST_TITLE: "Add tax",
});

test.skipIf(process.platform === "win32")(
  "the manual's job, in a shallow clone with no token, fails as the base asks and leaves its reports",
  async () => {
    expect(readFileSync("docs/forges.md", "utf8")).toContain(EXAMPLE);
    const { script, artifacts } = parse(EXAMPLE).diffhalo;
    const gitlab = await startGitLab(GATED_SHOP, SOFTENED);
    const cwd = scratchDir();
    gitlab.origin.git("clone", "--quiet", "--depth=1", pathToFileURL(gitlab.origin.dir).href, cwd);
    const copy = createRepository({ "dist/cli.js": `import(${JSON.stringify(CLI)});` });
    const lines = script
      .join("\n")
      .replaceAll("/tmp/diffhalo", scratchDir())
      .replace("https://github.com/OWNER/diffhalo.git", pathToFileURL(copy.dir).href);
    const env = { PATH: process.env.PATH, ...variablesOf(gitlab) };
    const failure = await new Promise((resolve) => execFile("sh", ["-ec", lines], { cwd, env }, resolve));

    expect(failure).toMatchObject({ code: 1, message: expect.stringContaining("has findings: dangling-reference") });
    const issues = CODE_QUALITY.parse(JSON.parse(readFileSync(join(cwd, artifacts.reports.codequality), "utf8")));
    const at = (path) => ({ severity: "blocker", location: { path, lines: { begin: 1 } } });
    const byPath = issues.toSorted((a, b) => a.location.path.localeCompare(b.location.path));
    expect(byPath).toMatchObject([at("src/checkout.ts"), at("src/till.ts")]);
    expect(issues[0].fingerprint).not.toBe(issues[1].fingerprint);
    expect(readFileSync(join(cwd, artifacts.paths[0], "context.html"), "utf8")).toContain("grossPrice");
    expect(gitlab.notes).toEqual([]);
  },
  30_000,
);

test("a merged-result pipeline checks the source's commit, with the config that the target has now", async () => {
  const gitlab = await startGitLab(SHOP, BREAKING_CHANGE);
  const { git, commit } = gitlab.origin;
  git("checkout", "--quiet", "main");
  const merge = git("commit-tree", "-p", commit(GATE), "-p", gitlab.head, "-m", "Merge", "HEAD^{tree}");
  const env = { ...variablesOf(gitlab), CI_COMMIT_SHA: merge, CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: gitlab.head };
  const { status, stdout } = await callCli(["pr", "--format", "json"], { env });
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 1, base: gitlab.base, head: gitlab.head });
});

test("a fork that may not read its parent has the config of the merge base", async () => {
  const gitlab = await startGitLab(GATED_SHOP, SOFTENED);
  const { status, stderr } = await callCli(["pr"], { env: variablesOf(gitlab, FORK) });
  expect(stderr).toMatch(/may not read acme\/web\/shop.*\n.*has findings: dangling-reference/);
  expect(status).toBe(1);
});

test("with a token, a pipeline that is run twice leaves one note and one review", async () => {
  const gitlab = await startGitLab(
    { ...filesOf(SHOP), ".github/diffhalo.yml": "comment-on: changes\n" },
    priceChange(),
  );
  const model = await startModel([remark("src/price.ts", 4)]);
  const settings = { DIFFHALO_MODEL: "m", DIFFHALO_MODEL_URL: model.url, DIFFHALO_MODEL_MAX_TURNS: "1" };
  const run = () => callCli(["pr", "--review"], { env: { ...variablesOf(gitlab), GITLAB_TOKEN: TOKEN, ...settings } });
  expect((await run()).stderr).toMatch(/Comment created: .*#note_1\nReview posted: .*#note_3\n/);
  expect((await run()).stderr).toMatch(/Comment updated: .*#note_1\nReview already posted: .*#note_3\n/);
  expect(gitlab.notes.map(({ position }) => position?.new_line)).toEqual([undefined, 4, undefined]);
});

test.each(["leads", "changes"])(
  "with comment-on: %s, no note offers a command, and a short one links to the job",
  async (when) => {
    const gitlab = await startGitLab(
      { ...filesOf(SHOP), ".github/diffhalo.yml": `comment-on: ${when}\n` },
      BREAKING_CHANGE,
    );
    const job = `${gitlab.url}/${PATH}/-/jobs/9`;
    await callCli(["pr"], { env: { ...variablesOf(gitlab), GITLAB_TOKEN: TOKEN, CI_JOB_URL: job } });
    await announceCap(gitlab.forge, gitlab.address, 9);
    const [note, notice] = gitlab.notes.map(({ body }) => body);
    expect(note).toContain("Not a problem? Put `diffhalo-dismiss");
    expect(note.includes(`[Full report](${job})`)).toBe(when === "leads");
    expect(notice).toContain("DIFFHALO_MODEL_PULL_TOKENS");
    expect(note + notice).not.toContain("/context");
  },
);

test("with no token, a config that is a link does not pass for none", async () => {
  const gitlab = await startGitLab(GATED_SHOP, BREAKING_CHANGE);
  const { git } = gitlab.origin;
  const path = ".github/diffhalo.yml";
  git("update-index", "--cacheinfo", `120000,${git("rev-parse", `main:${path}`)},${path}`);
  git("update-ref", "refs/heads/main", git("commit-tree", "-p", "main", "-m", "Link it", git("write-tree")));
  expect(await callCli(["pr"], { env: variablesOf(gitlab) })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is not a file"),
  });
});

test("a run that checks nothing does not pass", async () => {
  const gitlab = await startGitLab(GATED_SHOP, priceChange());
  const run = (env) => callCli(["pr"], { env: { ...variablesOf(gitlab), ...env } });
  const failing = (words) => ({ status: 2, stderr: expect.stringContaining(words) });
  expect(await run({ CI_COMMIT_SHA: gitlab.base })).toMatchObject(failing("nothing was checked"));
  expect(await run({ CI_MERGE_REQUEST_IID: undefined })).toMatchObject(failing("no GitLab merge request pipeline"));
  expect(await run({ CI_MERGE_REQUEST_DIFF_BASE_SHA: "" })).toMatchObject(failing("CI_MERGE_REQUEST_DIFF_BASE_SHA"));
  expect(await run({ GITLAB_TOKEN: "expired" })).toMatchObject(failing("HTTP 401"));
});
