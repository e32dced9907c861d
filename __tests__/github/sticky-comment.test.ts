import { expect, test } from "vitest";
import { resolvePullRequest } from "../../src/pull/pull-request.ts";
import { writeStickyComment } from "../../src/pull/sticky-comment.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { refusal } from "../support/github/replies.ts";

const MARKER = "<!-- diffhalo:context -->";
const CREATE = /^POST .*comments$/;
const BAD_GATEWAY = refusal(502, "Bad Gateway");

async function start(account = ACCOUNTS.workflow) {
  const github = await startGitHub({ "a.txt": "a" }, { "a.txt": "b" });
  const pull = await resolvePullRequest(github.forge(account), github.address);
  return {
    github,
    write: (text, create = true) => writeStickyComment(github.forge(account), pull, () => text, { create }),
    bodies: () => github.comments.map(({ body }) => body),
  };
}

test.each(["workflow", "app", "person"])("with the %s's token, a second write updates the first", async (who) => {
  const { github, write, bodies } = await start(ACCOUNTS[who]);
  expect(await write("one")).toEqual({ status: "created", url: github.comments[0].html_url });
  expect(await write("two")).toEqual({ status: "updated", url: github.comments[0].html_url });
  expect(bodies()).toEqual([`${MARKER}\ntwo`]);
});

test("edits only our comment, though it is the 131st and others hold the marker", async () => {
  const { github, write, bodies } = await start();
  github.addComment(ACCOUNTS.person, `${MARKER}\npasted`);
  github.addComment(ACCOUNTS.app, `${MARKER}\nanother bot`);
  github.addComment(ACCOUNTS.workflow, `another workflow, quoting ${MARKER}`);
  while (github.comments.length < 130) github.addComment(ACCOUNTS.person, "chatter");
  const others = bodies();
  github.addComment(ACCOUNTS.workflow, `${MARKER}\nold`);
  await write("new");
  expect(bodies()).toEqual([...others, `${MARKER}\nnew`]);
});

test("a token that cannot learn its login is taken for the workflow's", async () => {
  const { github, write, bodies } = await start();
  await write("one");
  github.interceptOnce(/graphql/, () => refusal(403, "Forbidden"));
  await write("two");
  expect(bodies()).toEqual([`${MARKER}\ntwo`]);
});

test.each([
  ["an outage", BAD_GATEWAY],
  ["a rate limit", refusal(403, "API rate limit exceeded")],
])("%s while learning the login fails, and posts no second comment", async (_, reply) => {
  const { github, write, bodies } = await start(ACCOUNTS.app);
  await write("one");
  github.interceptOnce(/graphql/, () => reply);
  await expect(write("two")).rejects.toMatchObject({ code: "forge-failed" });
  expect(bodies()).toEqual([`${MARKER}\none`]);
});

test.each([
  ["after succeeding", (proceed) => proceed() && BAD_GATEWAY],
  ["without succeeding", () => BAD_GATEWAY],
])("a create that answers 502 %s leaves one comment", async (_, answer) => {
  const { github, write, bodies } = await start();
  github.interceptOnce(CREATE, answer);
  await write("text");
  expect(bodies()).toEqual([`${MARKER}\ntext`]);
});

test("gives up after a second 502", async () => {
  const { github, write } = await start();
  github.interceptOnce(CREATE, () => BAD_GATEWAY);
  github.interceptOnce(CREATE, () => BAD_GATEWAY);
  await expect(write("text")).rejects.toThrow("Could not write the comment (HTTP 502): Bad Gateway. Try again later.");
});

test("a run that a force-push overtook leaves the newer comment alone", async () => {
  const { github, write, bodies } = await start();
  github.push({ "a.txt": "c" }, "main");
  github.addComment(ACCOUNTS.workflow, `${MARKER}\nnewer`);
  expect(await write("older")).toEqual({ status: "superseded" });
  expect(bodies()).toEqual([`${MARKER}\nnewer`]);
});

test("with nothing to say, creates no comment but replaces a stale one", async () => {
  const { write, bodies } = await start();
  expect(await write("nothing", false)).toEqual({ status: "not-needed" });
  expect(bodies()).toEqual([]);
  await write("something");
  await write("nothing", false);
  expect(bodies()).toEqual([`${MARKER}\nnothing`]);
});
