import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { runAction } from "../support/github/runner.ts";
import { priceChange, SHOP, TALKATIVE_SHOP } from "../support/github/shop.ts";
import { filesOf, scratchDir } from "../support/repository.ts";

const inputs = { artifact: "false" };
const callerAt = (github, head) => `(${github.repositoryUrl}/blob/${head}/src/checkout.ts#L4)`;

// One process for all of them: 400 runs of `git commit` take seconds.
function advanceMain(origin, count) {
  const commit = (index) =>
    `commit refs/heads/main\ncommitter test <test@example.invalid> ${1_800_000_000 + index} +0000\ndata 0\n` +
    `${index === 0 ? "from refs/heads/main^0\n" : ""}M 644 inline count.txt\ndata <<END\n${index}\nEND\n\n`;
  const input = Array.from({ length: count }, (_, index) => commit(index)).join("");
  execFileSync("git", ["-C", origin.dir, "fast-import", "--quiet"], { input });
  origin.git("reset", "--quiet", "--hard");
}

// In the fake, every head is that of a deleted fork: on a branch named `main`, and only at refs/pull/N/head.
test("a fork 400 commits behind shows its own changes at head's lines, with or without a checkout", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const { origin, firstHead: head } = github;
  advanceMain(origin, 399);
  origin.commit({ "src/checkout.ts": `// The base moves the call down.\n\n${filesOf(SHOP)["src/checkout.ts"]}` });

  const bare = await callAction(github, { inputs });
  expect(bare.result).toMatchObject({ base: github.pull.baseSha, head, files: [{ path: "src/price.ts" }] });
  const [{ body }] = github.comments;
  expect(body).toContain(callerAt(github, head));

  origin.git("switch", "--quiet", "--create", "test-merge");
  origin.git("merge", "--quiet", "--no-edit", head);
  const workspace = scratchDir();
  origin.git("clone", "--quiet", "--depth=1", pathToFileURL(origin.dir).href, workspace);
  const env = { GITHUB_SHA: origin.git("rev-parse", "HEAD") };
  expect((await runAction(github, { inputs, workspace, env })).result).toEqual(bare.result);
  expect(github.comments).toMatchObject([{ body }]);
});

test("with the base merged into the branch and base.sha stale, only the pull request's changes are shown", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const { origin } = github;
  const base = origin.commit({ "src/checkout.ts": filesOf(SHOP)["src/checkout.ts"].replace("Pay", "Due") });
  origin.git("switch", "--quiet", "--detach", github.firstHead);
  origin.git("merge", "--quiet", "--no-edit", "main");
  const head = github.push({}, "HEAD");
  origin.git("switch", "--quiet", "main");

  const event = { action: "opened", pull_request: { number: 7, base: { sha: github.pull.baseSha } } };
  const run = await callAction(github, { inputs, eventName: "pull_request_target", event });
  expect(run.result).toMatchObject({ base, head, files: [{ path: "src/price.ts" }] });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(callerAt(github, head)) }]);
});

test("after a force-push the comment shows the newest head, though the older run finishes last", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  let head = "";
  // The first listing reads what was dismissed, and the second comes just before the write.
  const listing = /^GET .*\/issues\/7\/comments$/;
  github.interceptOnce(listing, (proceed) => proceed());
  github.interceptOnce(listing, async (proceed) => {
    head = github.push(priceChange("amount * 2"), "main");
    await callAction(github, { inputs });
    return proceed();
  });
  const older = await runAction(github, { inputs });
  expect(older).toMatchObject({ status: 0, commands: [], result: { head: github.firstHead } });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(callerAt(github, head)) }]);
  expect(github.comments[0].body).not.toContain(github.firstHead);
});
