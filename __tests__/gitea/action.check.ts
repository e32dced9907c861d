import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { HALF_FIX, JOBS, REST_OF_FIX } from "../support/forgotten.ts";
import { remark, startModel } from "../support/github/model.ts";
import { BREAKING_CHANGE, GATE, SHOP } from "../support/github/shop.ts";
import { filesOf, scratchDir } from "../support/repository.ts";
import { registerRunner } from "./jobs.ts";
import { addTeam, api, forgeOf, GITEA, startProject, TOKENS } from "./project.ts";

const [, workflow] = /## Gitea.*?```yaml\n(.*?)```/s.exec(readFileSync("docs/forges.md", "utf8"));
const WORKFLOW = { ".gitea/workflows/diffhalo.yml": workflow };
const CLOCK = { "clock.ts": 'export function tick(log: string[]) {\n  log.push("tick");\n}\n' };
const forge = forgeOf("olive");

const ourComments = async ({ address }) =>
  (await forge.listComments(address)).flatMap(({ author, body }) => (author === "gitea-actions" ? body : []));
const QUIET = { status: 0, log: expect.not.stringMatching(/::warning|::error|GitHub/) };

test("a private pull request goes through open, /context, a dismissal, a review and a push", async () => {
  const project = await startProject({ ...JOBS, ...CLOCK, ...WORKFLOW }, { owner: "mill", isPrivate: true });
  const runJob = await registerRunner(project);
  const pull = await project.openPull({ ...HALF_FIX, "clock.ts": null });
  expect(await runJob()).toMatchObject({ ...QUIET, action: "opened" });
  const [first] = await ourComments(pull);
  expect(first).toContain(`/src/commit/${pull.head}/jobs/remind.ts#L6`);
  expect(first).not.toContain("/actions/runs");

  // With this team, only the event tells a writer from a reader.
  const readers = await addTeam("mill", "read");
  await pull.say("mona", "/context dismiss 1");
  expect((await runJob()).log).toContain("only writers may run /context");
  await pull.say("wren", "/context");
  expect(await runJob()).toMatchObject(QUIET);
  expect(await ourComments(pull)).toEqual([expect.stringMatching(/1 place to check.*<details>/s)]);
  await pull.say("olive", "/context dismiss 1");
  expect(await runJob()).toMatchObject(QUIET);
  expect(await ourComments(pull)).toEqual([expect.stringContaining("1 lead dismissed")]);

  await api("olive", `DELETE /teams/${readers}`);
  const model = await startModel([
    remark("jobs/dun.ts", 6, { suggestion: "    if (isLate(graceEnd)) {" }),
    remark("clock.ts", 2, { side: "base" }),
  ]);
  const inputs = { model: "tiny", "model-url": model.url, "model-max-turns": "1" };
  await pull.say("wren", "/context review");
  expect(await runJob(inputs)).toMatchObject(QUIET);
  const [review] = await forge.listReviews(pull.address);
  const inline = await api("olive", `GET ${project.path}/pulls/1/reviews/${review.id}/comments`);
  expect(inline.toSorted((a, b) => b.position - a.position)).toMatchObject([
    { path: "jobs/dun.ts", position: 6, diff_hunk: expect.stringMatching(/\n\+.*startOfDay.*$/) },
    { path: "clock.ts", original_position: 2, diff_hunk: expect.stringMatching(/\n-.*log.push.*$/) },
  ]);

  expect(inline.map(({ body }) => body)).toContainEqual(expect.stringContaining("Suggested for line 6:"));

  model.answer = [];
  const head = pull.push(REST_OF_FIX);
  expect(await runJob(inputs)).toMatchObject({ ...QUIET, action: "synchronized" });
  expect(await ourComments(pull)).toEqual([expect.stringContaining(head)]);
  expect((await forge.listReviews(pull.address)).at(-1).body).toContain("2 earlier findings still open");
});

test("a fork gets its comment and a failing check, but no model unasked", async () => {
  const project = await startProject({ ...filesOf(SHOP), ...GATE, ...WORKFLOW });
  const runJob = await registerRunner(project);
  const model = await startModel([]);
  const pull = await project.openPull(BREAKING_CHANGE, "mona");
  const { status, log } = await runJob({ model: "tiny", "model-url": model.url });
  expect(log).toMatch(/::error .*::src\/checkout.ts:\d+: .*totalPrice/);
  expect(log).not.toMatch(/::warning|GitHub/);
  expect(status).toBe(1);
  expect(await api("mona", `GET ${project.path}/commits/${pull.head}/status`)).toMatchObject({ state: "failure" });
  expect(await ourComments(pull)).toEqual([expect.stringContaining("src/checkout.ts")]);
  expect(model.requests).toEqual([]);

  const env = {
    PATH: process.env.PATH,
    HOME: scratchDir(),
    GITEA_API_URL: `${GITEA}/api/v1`,
    GITEA_TOKEN: TOKENS.mona,
  };
  const url = `${GITEA}/olive/${pull.address.repo}/pulls/1`;
  const { stdout } = spawnSync(process.execPath, ["dist/cli.js", "pr", url], { env, encoding: "utf8" });
  expect(stdout).toContain("src/checkout.ts");

  // A run that cannot read the config does not know that it may pass.
  pull.push(SHOP);
  expect(await runJob({ "github-token": "expired" })).toMatchObject({ status: 1, log: expect.stringContaining("401") });
});
