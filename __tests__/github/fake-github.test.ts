import { generateKeyPairSync } from "node:crypto";
import { ProbotOctokit } from "probot";
import { expect, test } from "vitest";
import { inRepository } from "../../src/forges/github/api.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { contractOf } from "../support/github/openapi.ts";
import { ok } from "../support/github/replies.ts";

async function start() {
  const github = await startGitHub({ "a.txt": "a" }, { "a.txt": "b" });
  return { github, rest: github.octokit(ACCOUNTS.app).rest, shop: inRepository(github.address) };
}

test.each([
  ["GET /repos/acme/shop/pulls/:number", ["NaN"], "", {}, "path/pull_number must be integer"],
  ["GET /repos/acme/shop/pulls", [], "?state=merged", {}, "query/state must be equal to one of"],
  ["POST /repos/acme/shop/issues/comments/:id/reactions", ["1"], "", { content: "ok" }, "body/content must be"],
  ["POST /repos/acme/shop/check-runs", [], "", { name: "a" }, "required property 'head_sha'"],
])("a request to %s that breaks its schema is a mistake", (route, params, query, json, message) => {
  const url = new URL(`https://github.test/${query}`);
  expect(() => contractOf(route).checkRequest({ params, url, json })).toThrow(message);
});

test("a reply gains the required fields, and one that breaks its schema is a mistake", () => {
  const { completeReply } = contractOf("GET /repos/acme/shop/pulls/:number");
  expect(completeReply(ok({ number: 7 })).body).toMatchObject({ number: 7, merged: false, base: { sha: "" } });
  expect(() => completeReply(ok({ number: "7" }))).toThrow("reply/number must be integer");
  expect(() => completeReply({ status: 201, body: {} })).toThrow("never answers 201");
});

test("lists pull requests by state, head and age, in pages", async () => {
  const { github, rest, shop } = await start();
  Object.assign(github.openPull(8, { "b.txt": "b" }).pull, { draft: true, labels: ["wip"], headLabel: "acme:b" });
  github.openPull(9, { "c.txt": "c" }).pull.state = "closed";
  github.push({ "a.txt": "c" });
  const list = (query) => github.octokit().paginate(rest.pulls.list, { ...shop, per_page: 1, ...query });
  expect(await list({})).toMatchObject([{ number: 8, draft: true, labels: [{ name: "wip" }] }, { number: 7 }]);
  expect(await list({ head: "acme:b" })).toMatchObject([{ number: 8 }]);
  const newest = await list({ state: "all", sort: "updated", direction: "desc" });
  expect(newest.map(({ number }) => number)).toEqual([7, 9, 8]);
});

test("tells permissions and records reactions", async () => {
  const { github, rest, shop } = await start();
  github.permissions.set("mona", "maintain");
  const level = async (username) => (await rest.repos.getCollaboratorPermissionLevel({ ...shop, username })).data;
  expect([await level("mona"), await level("stranger")]).toMatchObject([
    { permission: "write" },
    { permission: "read" },
  ]);
  const { id } = github.addComment(ACCOUNTS.person, "/context");
  await rest.reactions.createForIssueComment({ ...shop, comment_id: id, content: "eyes" });
  expect(github.reactions).toEqual([{ commentId: id, content: "eyes" }]);
});

test("keeps check runs, within GitHub's size limit", async () => {
  const { github, rest, shop } = await start();
  const { data } = await rest.checks.create({ ...shop, name: "halo", head_sha: github.firstHead });
  const finish = (summary) =>
    rest.checks.update({ ...shop, check_run_id: data.id, conclusion: "neutral", output: { title: "Halo", summary } });
  await expect(finish("税".repeat(30_000))).rejects.toMatchObject({ status: 422 });
  await finish("done");
  const named = async (check_name) =>
    (await rest.checks.listForRef({ ...shop, ref: github.firstHead, check_name })).data;
  expect((await named("halo")).check_runs).toMatchObject([{ status: "completed", output: { summary: "done" } }]);
  expect((await named("other")).total_count).toBe(0);
});

test("gives an installation token for a JWT only", async () => {
  const { github, rest } = await start();
  await expect(rest.apps.createInstallationAccessToken({ installation_id: 1 })).rejects.toMatchObject({ status: 401 });
  const privateKey = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
    type: "pkcs8",
    format: "pem",
  });
  const app = new ProbotOctokit({ baseUrl: github.url, auth: { appId: 1, privateKey }, throttle: { enabled: false } });
  expect(await app.auth({ type: "installation", installationId: 1 })).toMatchObject({ token: ACCOUNTS.app.token });
});
