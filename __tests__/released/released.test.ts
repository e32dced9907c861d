// Holds what 0.1.0 (commit b59a4a3) offered and wrote. A later build may add to it, select other code and use other
// words; it may not drop or retype anything. `record.ts` made the fixtures, but for the config file.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { pushTo } from "../../bench/load-app.ts";
import { serve } from "../app/support.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { runAction } from "../support/github/runner.ts";
import { scratchDir } from "../support/repository.ts";
import { actionInputs, appSettings, createShop, jsonOutputs, startPullRequest, withRedis } from "./scenes.ts";
import * as surface from "./surface.ts";

const { cli, fixturePath } = surface;
const fixture = (name) => readFileSync(fixturePath(name), "utf8");
const linesOf = (text) => text.trim().split("\n");
const rowsOf = (text) => linesOf(text).map((line) => JSON.parse(line));
/** The statements of a released list that are no longer true. */
const lost = (name, present) => linesOf(fixture(`${name}.txt`)).filter((statement) => !present.includes(statement));

const shop = createShop();
const SCHEMA = JSON.parse(readFileSync("schemas/context.schema.json", "utf8"));

test.each([
  ["cli", () => surface.commandLine()],
  ["action", () => surface.actionMetadata(".")],
  ["package", () => surface.packageEntries(".")],
  // A bundle for tests has no index.d.ts, which is generated from this file.
  ["declarations", () => surface.exportedNames("src/index.ts")],
  ["mcp", () => surface.mcpTools(shop.dir)],
  ["schema", () => surface.promisedFields(SCHEMA)],
])("all of %s.txt still holds", async (name, present) => {
  expect(lost(name, await present())).toEqual([]);
});

test("a result, a graph and a review have their fields, and the result keeps the schema's promises", async () => {
  const { result, fields } = await jsonOutputs(shop);
  expect(lost("json", fields)).toEqual([]);
  const validate = new Ajv({ strict: false }).compile(SCHEMA);
  validate(result);
  expect(validate.errors).toBeNull();
});

test("a saved context opens in every format", async () => {
  const saved = JSON.parse(fixture("context.json"));
  const read = `JSON.parse(readFileSync(${JSON.stringify(fixturePath("context.json"))}, "utf8"))`;
  const [markdown, json, yaml, html] = await surface.inLibrary(
    `Promise.all(["markdown", "json", "yaml", "html"].map((name) => library.format(${read}, name)))`,
  );
  expect(markdown).toBe(saved.markdown);
  expect([JSON.parse(json), parse(yaml)]).toMatchObject([saved.result, saved.result]);
  for (const { path } of saved.result.fragments) expect(html).toContain(path);
  expect(html).not.toMatch(/>[^<]*\b(undefined|NaN)\b[^<]*<\/(?!script|style)/);
});

const diffWith = (config) =>
  cli(["diff", "HEAD^!", "--repo", shop.dir, "--format", "json", "--config", fixturePath(config)]);

test("a config file with every option is obeyed, and a calibration is a config", async () => {
  const [configured, calibrated] = await Promise.all([diffWith("config.yml"), diffWith("calibration.yml")]);
  expect(configured).toMatchObject({ status: 1, stderr: expect.stringContaining("stale-caller") });
  expect(JSON.parse(configured.stdout)).toMatchObject({ budget: 8000, focus: { asked: ["totalPrice", "src/**"] } });
  expect(calibrated).toMatchObject({ status: 0, stdout: expect.stringContaining("totalPrice") });
});

test("every case in a file of cases is run", async () => {
  const journal = join(scratchDir(), "journal.jsonl");
  const run = await cli(["eval", "--repo", shop.dir, "--cases", fixturePath("cases.jsonl"), "--journal", journal]);
  expect(run).toMatchObject({ status: 0 });
  const ran = rowsOf(readFileSync(journal, "utf8")).map(({ id, failure }) => failure ?? id);
  const asked = rowsOf(fixture("cases.jsonl")).map(({ id }) => id);
  expect(ran.sort()).toEqual(asked.sort());
});

const STALE = "Written by the release.";

/** A pull request on which the release has posted as `account`. `STALE` stays in whatever is not written again. */
async function pullRequestWithPosts({ login }) {
  const { github, model } = await startPullRequest();
  const posted = JSON.parse(fixture("posted.json").replaceAll(ACCOUNTS.app.login, login));
  for (const comment of posted.comments) if (comment.user.login === login) comment.body += `\n${STALE}`;
  for (const run of posted.checkRuns) run.output.summary = STALE;
  for (const kind of ["comments", "reviews", "checkRuns"]) github[kind].push(...structuredClone(posted[kind]));
  return { github, model, posted };
}

/** A focused command and a push are done, and each has replaced the release's comment and check run. */
async function expectJobsDone(app, { github, model, posted }) {
  const verdicts = (await app.ended(2)).map(({ delivery, verdict }) => `${delivery} ${verdict}`);
  expect(verdicts.sort()).toEqual(["command done", "push done"]);
  const firstLines = (comments) => comments.map(({ body }) => body.split("\n")[0]);
  expect(firstLines(github.comments)).toEqual(firstLines(posted.comments));
  // Each verdict has a run of its own, and GitHub counts the newest of a name.
  const newest = [...new Map(github.checkRuns.map((run) => [run.name, run])).values()];
  expect(newest).toMatchObject(posted.checkRuns.map(({ name, conclusion }) => ({ name, conclusion })));
  expect(JSON.stringify([github.comments, newest])).not.toContain(STALE);
  // The release has reviewed this head, so the model is not paid again.
  expect([github.reviews, model.requests]).toEqual([posted.reviews, []]);
}

test("the app keeps its routes, finishes the jobs that the release returned, and updates what it posted", async () => {
  const scene = await pullRequestWithPosts(ACCOUNTS.app);
  const dir = scratchDir();
  copyFileSync(fixturePath("returned-jobs.json"), join(dir, "returned-jobs.json"));
  const app = await serve(scene.github, appSettings(scene.model), { dir });
  expect(app.logged("listening")).toMatchObject([{ jobs: 3 }]);
  const health = await fetch(`${app.url}/healthz`);
  expect([health.status, await health.json()]).toMatchObject([200, { status: "ok" }]);
  expect(await app.deliver("pull_request", { ...pushTo(7), action: "assigned" })).toBe(200);
  await expectJobsDone(app, scene);
});

(process.env.DIFFHALO_TEST_REDIS_URL ? test : test.skip)(
  "a worker finishes the jobs that the release left in Redis",
  () =>
    withRedis(async (redis, REDIS_URL) => {
      const scene = await pullRequestWithPosts(ACCOUNTS.app);
      for (const command of rowsOf(fixture("redis.jsonl"))) await redis.call(...command);
      const worker = await serve(scene.github, { ...appSettings(scene.model), REDIS_URL }, { args: ["--worker"] });
      await expectJobsDone(worker, scene);
    }),
);

test("each of the app's settings is still documented, and named in the bundle", () => {
  const dist = process.env.DIFFHALO_TEST_DIST;
  const scripts = readdirSync(dist, { recursive: true }).filter((path) => path.endsWith(".js"));
  // The bundler breaks long lines, even inside a string.
  const code = scripts.map((path) => readFileSync(join(dist, path), "latin1").replaceAll("\\\n", "")).join("\n");
  for (const text of [readFileSync(".env.example", "utf8"), code]) {
    expect(lost("settings", text.match(/\b[A-Z_]{4,}\b/g))).toEqual([]);
  }
});

test("the Action takes every input, sets every output, and after a push repeats nothing that the release posted", async () => {
  const { github, model, posted } = await pullRequestWithPosts(ACCOUNTS.workflow);
  const head = github.push({ "notes.txt": "A later push.\n" });
  const workspace = scratchDir();
  writeFileSync(join(workspace, "junit.xml"), '<testsuite><testcase name="adds"><failure/></testcase></testsuite>');
  const inputs = actionInputs(model, "junit.xml");
  const run = await runAction(github, { inputs, workspace });

  expect(run).toMatchObject({ status: 0, result: { budget: 8000, focus: { asked: ["totalPrice"] } } });
  const used = [
    ...["github-token", ...Object.keys(inputs)].map((name) => `optional input ${name}`),
    ...Object.keys(run.outputs).flatMap((name) => (run.outputs[name] ? `output ${name}` : [])),
  ];
  expect(lost("action", used)).toEqual(["runs dist/action.js"]);

  expect(github.comments).toHaveLength(posted.comments.length);
  expect(github.comments.find(({ body }) => body.startsWith("<!-- diffhalo:context -->")).body).toContain(head);
  // The model makes the same remark, which the first review's marker has a fingerprint of.
  expect(model.requests).toMatchObject([{ headers: { authorization: "Bearer a-key" } }]);
  expect(github.reviews).toMatchObject([{ comments: [{ line: 4 }] }, { commit_id: head, comments: [] }]);
  expect(github.reviews[1].body).not.toContain("Wrong at 4");
});
