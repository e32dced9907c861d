import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { expect, test } from "vitest";
import { readOptions } from "../../src/cli/options.ts";
import { diffContext } from "../../src/engine.ts";
import { idleGlobWarnings } from "../../src/files/idle-globs.ts";
import { createServer } from "../../src/mcp/server.ts";
import { callCli } from "../cli/call-cli.ts";
import { JOBS } from "../support/forgotten.ts";
import { importRepository } from "../support/imported.ts";
import { createRepository } from "../support/repository.ts";
import { contextOf, EDIT, SHOP } from "./check.ts";

const [YML, YAML] = [".github/diffhalo.yml", ".github/diffhalo.yaml"];

test.each([
  ["a working tree", createRepository],
  ["a bare repository", importRepository],
])("in %s either ending is read, and .yml wins with a warning", async (_, create) => {
  const yaml = { ...SHOP, [YAML]: "budget: 3000" };
  expect(await contextOf(create(yaml, EDIT))).toMatchObject({ budget: 3000, warnings: [] });
  expect(await contextOf(create({ ...yaml, [YML]: "budget: 4000" }, EDIT))).toMatchObject({
    budget: 4000,
    warnings: [`${YAML} is not read, since ${YML} exists too. Keep one.`],
  });
});

test.each([
  ["-docs/**", /space after its dash: did you mean "docs\/\*\*"\?$/],
  ["docs/** b.snap", /commas .*"docs\/\*\*", "b\.snap"\?$/],
  ["docs/**;b.snap", /commas .*"docs\/\*\*", "b\.snap"\?$/],
  ["docs\\**", /separated by "\/".*"docs\/\*\*"\?$/],
  ["src\\gen\\api.ts", /"src\/gen\/api\.ts"\?$/],
  ["'docs/**'", /quotes .*"docs\/\*\*"\?$/],
  [".*\\.snap$", /not regular expressions.*"\*\.snap"\?$/],
  [".snap", /"\*\.snap"\?$/],
  ["gen/*.ts", /root.*"\*\*\/gen\/\*\.ts"\?$/],
  ["Docs/", /case differ, as in "docs\/x\.md"/],
  ["!docs/x.md", /does not negate/],
  ["-later\\**", /space after its dash\.$/],
  ["dosc/**", /Check its spelling/],
])("the ignore item %s gets a warning that names its slip", (item, advice) => {
  const paths = ["docs/x.md", "b.snap", "src/gen/api.ts", "my notes/a.txt"];
  expect(idleGlobWarnings(["docs", item, "my notes"], paths)).toEqual([expect.stringMatching(advice)]);
});

test("an ignore item counts as matched by a deleted, a binary or an untracked file", async () => {
  const repo = createRepository({ ...SHOP, "old.txt": "a", "a.png": "b" }, { ...EDIT, "old.txt": null });
  repo.write({ "new.txt": "c" });
  const options = { ignore: ["old.txt", "*.png", "new.txt", "-cart.ts"] };
  const { warnings } = await contextOf(repo, { range: "HEAD~1", options });
  expect(warnings).toEqual([expect.stringMatching(/^ignore: "-cart.ts" matches no file/)]);
});

test("a branch's config cannot turn masking off, and the user's own file can", async () => {
  const secret = ["made", "Up42"].join("");
  const branch = { [YML]: "redact: false\nbudget: 3000", "db.py": `password = "${secret}"\n`, ".env": `A=${secret}\n` };
  const repo = createRepository(SHOP, branch);
  const warning = expect.stringMatching(/diffhalo\.yml: "redact: false" has no effect.*--no-redact/);
  const masked = expect.not.stringContaining(secret);
  expect(await contextOf(repo)).toMatchObject({ budget: 3000, markdown: masked, warnings: [warning] });
  const shown = expect.stringContaining(secret);
  const options = await readOptions({ config: join(repo.dir, YML) });
  expect(await contextOf(repo, { options })).toMatchObject({ markdown: shown, warnings: [] });

  expect(await callCli(["diff", "HEAD^!"], { cwd: repo.dir })).toEqual({ status: 0, stdout: masked, stderr: warning });

  const [client, [near, far]] = [new Client({ name: "test", version: "0" }), InMemoryTransport.createLinkedPair()];
  await Promise.all([createServer({ repo: repo.dir }).connect(far), client.connect(near)]);
  const { content } = await client.callTool({ name: "diff_context", arguments: { range: "HEAD^!" } });
  expect(content.map(({ text }) => text)).toEqual([masked, warning]);
});

test.each([
  ["ignores the caller", "fail-on: stale-caller\nignore: [jobs/bill.ts, jobs/dun.ts, jobs/remind.ts]", ["unchecked"]],
  ["ignores the definition", "fail-on: stale-caller\nignore: [notify.ts]", ["unchecked"]],
  ["drops fail-on", "budget: 3000", ["stale-caller"]],
])("a change that %s in the config does not pass its own break", async (_, config, failures) => {
  const edit = { [YML]: config, "jobs/notify.ts": JOBS["jobs/notify.ts"].replace("string)", "string, at: Date)") };
  const { dir } = importRepository({ ...JOBS, [YML]: "fail-on: stale-caller" }, edit);
  expect(await diffContext({ repo: dir, range: "HEAD^!" })).toMatchObject({ failures });
});

test("what an earlier run wrote inside the repository is no part of the change", async () => {
  const repo = createRepository(SHOP);
  repo.write({ ...EDIT, "out/é.json": "{}", "out/pack-001.json": "{}", "out/mine.txt": "a", "facts/00/a.json": "{}" });
  const flags = ["--format=json", "-o", "é.json", "--split", ".", "--cache-dir", ".."];
  expect((await callCli(["diff", "HEAD", ...flags], { cwd: join(repo.dir, "out") })).status).toBe(0);
  const { files, omitted } = JSON.parse(readFileSync(join(repo.dir, "out/é.json"), "utf8"));
  expect([...files, ...omitted].map(({ path }) => path).sort()).toEqual(["out/mine.txt", "price.ts"]);
});
