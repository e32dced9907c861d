import { expect, test } from "vitest";
import { handleTrigger } from "../../src/pull/flow.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { priceChange, SHOP } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";

async function commander() {
  const github = await startGitHub(SHOP, priceChange());
  github.permissions.set("mona", "write");
  const host = { token: ACCOUNTS.workflow.token, gitDir: scratchDir(), options: { history: 0 } };
  const deliver = (commentId, text) =>
    handleTrigger(github.forge(), { kind: "command", ...github.address, commentId, login: "mona", text }, host);
  const say = (text) => github.addComment(ACCOUNTS.person, `/context ${text}`).id;
  const replies = () => github.comments.filter(({ user }) => user.type === "Bot").map(({ body }) => body);
  return { github, deliver, say, replies };
}

test("a focused request gets one reply of its own, however often it is delivered", async () => {
  const { github, deliver, say, replies } = await commander();
  await deliver(say(""), "");
  const id = say("1k taxOn nowhere");
  await deliver(id, "1k taxOn nowhere");
  await deliver(id, "1k taxOn nowhere");
  expect(replies()).toEqual([
    expect.stringMatching(/^<!-- diffhalo:context -->/),
    expect.stringContaining("> Focus: `taxOn`. No path or symbol matches `nowhere`. Budget: 1,000 tokens."),
  ]);
  expect(readMarkdown(replies()[1]).codeBlocks.join()).toContain("amount * 0.2");
  expect(github.reactions).toContainEqual({ commentId: id, content: "eyes" });
});

test("help and a mistyped option are answered with the usage, which quotes the mistake as code", async () => {
  const { github, deliver, say, replies } = await commander();
  await deliver(say("help"), "help");
  await deliver(say("--@team"), "--@team");
  expect(replies()).toEqual([
    expect.stringContaining("| `/context help` |"),
    expect.stringContaining('`"--@team" is not an option`'),
  ]);
  expect(github.reactions.map(({ content }) => content)).toEqual(["eyes", "confused"]);
});
