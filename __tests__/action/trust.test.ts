import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { startModel } from "../support/github/model.ts";
import { runAction } from "../support/github/runner.ts";
import { priceChange, TALKATIVE_SHOP } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";

const CONFIG = ".github/diffhalo.yml";

test("repository text makes no mention, backlink or workflow command, and the token stays out of sight", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const noise = "@octocat #12 ##[error]";
  const call = `  return totalPrice(1); // ${noise} \`\`\` </details>`;
  const source = `import { totalPrice } from "./price";\n\nexport function loud() {\n${call}\n}\n`;
  github.origin.write({ [`src/${noise}.ts`]: source });
  // A subject is shown only when its commit wrote a line that the change edits.
  const base = github.origin.commit(priceChange("amount + 1"), `::error::${noise}`);
  github.push(priceChange(), base);

  const trace = join(scratchDir(), "trace");
  const run = await runAction(github, { env: { GIT_TRACE: trace, GIT_TRACE_CURL: trace, RUNNER_DEBUG: "1" } });
  expect(run).toMatchObject({ status: 0, commands: [] });
  const context = run.artifacts["diffhalo-context"]["context.md"];
  expect(context).toContain(`::error::${noise}`);
  expect(readMarkdown(context.slice(context.indexOf("Last changed by"))).prose).not.toMatch(/@octocat|#12/);
  for (const markdown of [github.comments[0].body, run.summary]) {
    const { prose, codeBlocks } = readMarkdown(markdown);
    expect(markdown).toContain(`src/${noise}.ts:4`);
    expect(codeBlocks.join()).toContain(call);
    expect(prose).not.toMatch(/[@#]/);
  }

  const { token } = ACCOUNTS.workflow;
  const seen = run.log + readFileSync(trace, "utf8");
  expect(seen).toContain("git fetch");
  expect(seen).not.toContain(token);
  expect(seen).not.toContain(Buffer.from(`x-access-token:${token}`).toString("base64"));
});

test("inputs win over the base branch's config, and the pull request's config counts for nothing", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  github.origin.commit({ [CONFIG]: "budget: 900\nignore: [src/tax.ts]\n" });
  github.push({ [CONFIG]: "ignore: [src/checkout.ts]\n" });
  const off = { comment: "false", summary: "false", artifact: "false" };
  const run = await callAction(github, { inputs: { budget: "2000", alpha: "", ...off } });
  expect(run).toMatchObject({ status: 0, commands: [], summary: "", result: { budget: 2000 } });
  const paths = run.result.fragments.map(({ path }) => path);
  expect(paths).toContain("src/checkout.ts");
  expect(paths).not.toContain("src/tax.ts");
  expect([github.comments, run.artifacts]).toEqual([[], {}]);
});

test("a broken config fails with one error, free of its text's commands", async () => {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  github.origin.commit({ [CONFIG]: '"##[error]\\n::warning::key": 1\n' });
  const run = await callAction(github);
  expect(run).toMatchObject({ status: 1, commands: [expect.stringMatching(/^::error::.*diffhalo\.yml on the base/)] });
  expect(run.log).not.toContain("##[");
});

test("a fork spends the model's key only when a writer asks or the owner allows it", async () => {
  const [github, model] = await Promise.all([startGitHub(TALKATIVE_SHOP, priceChange()), startModel([])]);
  github.pull.isFork = true;
  github.permissions.set("mona", "write");
  const usual = { model: "tiny", "model-url": model.url, artifact: "false", history: "0" };
  const reviewsAfter = async ({ inputs, ...setup }) => {
    const run = await callAction(github, { ...setup, inputs: { ...usual, "pull-request": "7", ...inputs } });
    expect(run).toMatchObject({ status: 0, commands: [] });
    return github.reviews.length;
  };
  const workflow_run = { event: "pull_request", head_sha: github.firstHead };
  await Promise.all([
    reviewsAfter({ eventName: "pull_request_target" }),
    reviewsAfter({ eventName: "workflow_run", event: { workflow_run } }),
    reviewsAfter({ eventName: "pull_request_review", event: {} }),
  ]);
  expect(model.requests).toEqual([]);

  expect(await reviewsAfter({ eventName: "pull_request_target", inputs: { "review-forks": "true" } })).toBe(1);
  const comment = github.addComment(ACCOUNTS.person, "/context review");
  const event = { action: "created", issue: { number: 7, pull_request: {} }, comment };
  expect(await reviewsAfter({ eventName: "issue_comment", event })).toBe(2);
});
