import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { locatePullRequest } from "../../src/cli/pr-address.ts";
import { answerOf, modelServer, SAYS } from "../review/model-server.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { priceChange, SHOP, TALKATIVE_SHOP } from "../support/github/shop.ts";
import { createRepository, filesOf, scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";
import { CLI } from "./run-cli.ts";

test("pr prints the context, and comments only with --post", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const env = { PATH: process.env.PATH, GITHUB_API_URL: github.url, GH_TOKEN: ACCOUNTS.person.token };
  const pr = (...args) => promisify(execFile)(process.execPath, [CLI, "pr", ...args], { env });

  expect((await pr(`${github.repositoryUrl}/pull/7/files`)).stdout).toContain('"Pay " + totalPrice(amount)');
  expect(github.comments).toEqual([]);

  const { stdout, stderr } = await pr("acme/shop#7", "--post", "--format", "json");
  expect(JSON.parse(stdout).head).toBe(github.firstHead);
  expect(github.comments).toMatchObject([{ user: { login: "mona" }, body: expect.stringContaining("checkout") }]);
  expect(stderr).toBe(`Comment created: ${github.comments[0].html_url}\n`);
}, 30_000);

test("an API's own path is not cut from an owner's name", async () => {
  const env = { GITHUB_API_URL: "https://git.example.invalid/gh" };
  const { address } = await locatePullRequest("https://git.example.invalid/ghost/shop/pull/7", ".", env);
  expect(address.owner).toBe("ghost");
});

test("pr --config replaces the base branch's file", async () => {
  const github = await startGitHub({ ...filesOf(SHOP), ".github/diffhalo.yml": "budget: 900\n" }, priceChange());
  const config = join(scratchDir(), "other.yml");
  writeFileSync(config, "history: 0\n");
  const env = { PATH: process.env.PATH, GITHUB_API_URL: github.url, GH_TOKEN: ACCOUNTS.person.token };
  const args = ["pr", "acme/shop#7", "--config", config, "--format", "json"];
  const { status, stdout } = await callCli(args, { env });
  expect(status).toBe(0);
  expect(JSON.parse(stdout).budget).toBe(10_000);
}, 30_000);

test("pr --review --post says where the review is", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const { url } = await modelServer(() => SAYS.openai(answerOf()));
  const model = { DIFFHALO_MODEL: "m", DIFFHALO_MODEL_URL: url };
  const env = { PATH: process.env.PATH, GITHUB_API_URL: github.url, GH_TOKEN: ACCOUNTS.person.token, ...model };
  const args = ["pr", "acme/shop#7", "--review", "--post"];
  const { status, stderr } = await callCli(args, { env });
  expect(status).toBe(0);
  expect(stderr).toMatch(/^Review by m: 0 findings.*\nComment created: .*\nReview posted: http/);
}, 30_000);

test("a number is sought in the clone's remote", async () => {
  const { dir, git } = createRepository();
  await expect(locatePullRequest("7", dir, {})).rejects.toMatchObject({ code: "no-remote" });
  git("remote", "add", "origin", "git@github.com:fork/shop.git");
  expect((await locatePullRequest("#7", dir, {})).address).toEqual({ owner: "fork", repo: "shop", number: 7 });
  git("remote", "add", "upstream", "https://github.com/acme/shop");
  expect((await locatePullRequest("7", dir, {})).address.owner).toBe("acme");
});

const SERVERS = {
  ...{ GITLAB_API_URL: "https://lab.example.invalid/git/api/v4", GITEA_API_URL: "https://tea.example.invalid/api/v1" },
  ...{ GITHUB_TOKEN: "hub", GITLAB_TOKEN: "lab", GITEA_TOKEN: "tea" },
};

test.each([
  ["https://lab.example.invalid/git/acme/pulls/1/shop/-/merge_requests/7/diffs", "acme/pulls/1", "lab"],
  ["https://tea.example.invalid/acme/shop/pulls/7#issuecomment-1", "acme", "tea"],
  ["!7", "acme/web", "lab", "ssh://git@lab.example.invalid:2222/acme/web/shop.git"],
  ["7", "acme", "tea", "https://tea.example.invalid/acme/shop.git"],
])("%s gets the token of its own forge", async (text, owner, token, remote) => {
  const { dir, git } = createRepository();
  if (remote) git("remote", "add", "origin", remote);
  expect(await locatePullRequest(text, dir, SERVERS)).toMatchObject({
    address: { owner, repo: "shop", number: 7 },
    token,
  });
});

test.each([
  ["pull", "GITHUB_API_URL=https://git.example.invalid/api/v3"],
  ["-/merge_requests", "GITLAB_API_URL=https://git.example.invalid/api/v4"],
  ["pulls", "GITEA_API_URL=https://git.example.invalid/api/v1"],
])("a link to another host's %s is refused before any request", async (infix, setting) => {
  const locating = locatePullRequest(`https://git.example.invalid/acme/shop/${infix}/7`, ".", SERVERS);
  await expect(locating).rejects.toMatchObject({ code: "other-host", message: expect.stringContaining(setting) });
});
