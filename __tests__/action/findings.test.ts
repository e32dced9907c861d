import { expect, test } from "vitest";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { remark, startModel } from "../support/github/model.ts";
import { RUN_URL, runAction } from "../support/github/runner.ts";
import { priceChange, SHOP, TALKATIVE_SHOP } from "../support/github/shop.ts";

test("a finding leads the comment, marks its line and fails the step, and the review still comes", async () => {
  const path = "src/##[error]@mona,a.ts";
  const renamed = priceChange().replace("totalPrice", "grossPrice");
  const github = await startGitHub(SHOP.replace("src/checkout.ts", path), renamed);
  const model = await startModel([remark("src/price.ts", 3)]);
  const inputs = {
    "fail-on": "dangling-reference",
    split: "true",
    history: "0",
    model: "tiny",
    "model-url": model.url,
    "model-key": "hunter2",
  };
  const run = await runAction(github, { inputs });

  expect(run.status).toBe(1);
  expect(run.log).not.toContain("##[");
  expect(run.commands[0]).toBe("::add-mask::hunter2");
  expect(run.commands[1]).toMatch(/^::error title=dangling-reference,file=src\/## \[error\]@mona%2Ca.ts,line=\d::/);
  expect(run.commands.at(-1)).toBe("::error::Found what fail-on names: dangling-reference.");
  const { body } = github.comments[0];
  expect(body.split("\n\n")[2]).toContain(`[\`${path}:`);
  expect(body.length).toBeLessThan(3000);
  expect(readMarkdown(body).links.at(-1)).toBe(RUN_URL);
  expect(run.summary).toContain(body.split("\n\n")[2]);
  expect(readMarkdown(body).prose).not.toContain("@mona");
  expect(run.artifacts["diffhalo-context"]["pack-1.md"]).toContain("grossPrice");
  // The review, and the second pass over its finding.
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer hunter2", "Bearer hunter2"]);
  expect(github.reviews).toMatchObject([{ comments: [{ line: 3 }] }]);
});

test.each([
  ["a fork", null, "mona"],
  ["Dependabot", { full_name: "acme/shop" }, "dependabot[bot]"],
])("%s, which has no key and cannot write, gets the rest, one warning and a pass", async (_, repo, actor) => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const model = await startModel([]);
  const event = { action: "opened", pull_request: { number: 7, head: { repo } } };
  const inputs = {
    "github-token": "ghs_readonly",
    model: "tiny",
    "model-url": model.url,
    "model-key": "",
    history: "0",
  };
  const run = await callAction(github, { event, inputs, env: { GITHUB_ACTOR: actor } });
  expect(run).toMatchObject({ status: 0, commands: [expect.stringMatching(/^::warning::.*`model-key` is empty/)] });
  expect(run.summary).toContain("totalPrice");
  expect(run.artifacts["diffhalo-context"]["context.md"]).toContain("totalPrice");
  expect(model.requests).toEqual([]);
});
