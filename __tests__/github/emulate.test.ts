// A second opinion: this GitHub was written by other people than our fake.
import { once } from "node:events";
import { createServer } from "node:net";
import { Octokit } from "@octokit/rest";
import { createEmulator } from "emulate";
import { afterEach, beforeEach, expect, test } from "vitest";
import { githubForge } from "../../src/forges/github/forge.ts";
import { resolvePullRequest } from "../../src/pull/pull-request.ts";
import { writeStickyComment } from "../../src/pull/sticky-comment.ts";

const MARKER = "<!-- diffhalo:context -->";
const SHOP = { owner: "acme", repo: "shop" };
const SEED = {
  tokens: { ours: { login: "acme", scopes: ["repo", "user"] }, theirs: { login: "mona", scopes: ["repo", "user"] } },
  github: { users: [{ login: "acme" }, { login: "mona" }], repos: [{ owner: "acme", name: "shop", auto_init: true }] },
};

// The emulator builds its Link headers from the port that it is given, so that cannot be 0.
async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

let emulator, ours, theirs, pull;
const write = (text) => writeStickyComment(githubForge(ours), pull, () => text, { create: true });
const comments = () => ours.paginate(ours.rest.issues.listComments, { ...SHOP, issue_number: pull.number });

beforeEach(async () => {
  const port = await freePort();
  const baseUrl = `http://127.0.0.1:${port}`;
  emulator = await createEmulator({ service: "github", port, baseUrl, seed: SEED });
  [ours, theirs] = ["ours", "theirs"].map((auth) => new Octokit({ baseUrl, auth }));
  const { data: main } = await ours.rest.repos.getBranch({ ...SHOP, branch: "main" });
  await ours.rest.git.createRef({ ...SHOP, ref: "refs/heads/change", sha: main.commit.sha });
  const file = { path: "a.txt", message: "Add a file", content: btoa("a") };
  await ours.rest.repos.createOrUpdateFileContents({ ...SHOP, ...file, branch: "change" });
  const { data } = await ours.rest.pulls.create({ ...SHOP, title: "Add a file", base: "main", head: "change" });
  pull = await resolvePullRequest(githubForge(ours), { ...SHOP, number: data.number });
});
afterEach(() => emulator.close());

test("the first write creates a comment, and the second updates it", async () => {
  const created = await write("one");
  expect(created.status).toBe("created");
  expect(await write("two")).toEqual({ status: "updated", url: created.url });
  expect(await comments()).toMatchObject([{ body: `${MARKER}\ntwo`, html_url: created.url }]);
});

test("finds our comment on the second page, behind others' that hold the marker", async () => {
  const pasted = Array.from({ length: 105 }, (_, index) => `${MARKER}\n${index}`);
  for (const body of pasted) await theirs.rest.issues.createComment({ ...SHOP, issue_number: pull.number, body });
  expect((await write("one")).status).toBe("created");
  expect((await write("two")).status).toBe("updated");
  expect((await comments()).map(({ body }) => body)).toEqual([...pasted, `${MARKER}\ntwo`]);
});
