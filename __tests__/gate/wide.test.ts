// The checks must give the same findings whether or not the change fits the halo's allowance for parsing.
import { expect, onTestFinished, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { failureOf } from "../../src/report/failures.ts";
import { CHECK_LIMITS } from "../../src/workspace/allowances.ts";
import { appFor } from "../app/in-process.ts";
import { contextOf } from "../support/context.ts";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { importRepository } from "../support/imported.ts";

// A comment counts against the allowance as code does, and is parsed far sooner.
const PADDING = `// ${"-".repeat(996)}\n`.repeat(100);
const padded = (count, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`a/f${at}.ts`, text + PADDING]));
const total = (parameters) => ({ "z/total.ts": `export function total(${parameters}) {}\n${PADDING}${PADDING}` });
const call = (passed) => `import { total } from "../z/total";\ntotal(${passed});\n`;
const placesOf = ({ result }) => result.findings.map(({ kind, path, line }) => `${kind} ${path}:${line}`);
const GATE = { "fail-on": ["stale-caller"], history: 0 };

test("a break behind many changed files fails the Action and the app", async () => {
  const config = { ".github/diffhalo.yml": "fail-on: stale-caller\nhistory: 0\n" };
  const github = await startGitHub(
    { ...config, ...padded(12, "export const a = 1;\n"), ...total("a"), "z/user.ts": call("1") },
    { ...padded(12, "export const a = 2;\n"), ...total("a, b") },
  );
  const run = await callAction(github, { inputs: { artifact: "false" } });
  expect([run.status, placesOf(run), run.result.unchecked]).toEqual([1, ["stale-caller z/user.ts:2"], []]);

  await (await appFor(github)).onPull("opened");
  expect(github.checkRuns.at(-1).conclusion).toBe("failure");
});

test("the one stale call is found among many that fit, updated or not", async () => {
  const stale = { "y/deep/er/user.ts": call("1").replace("../z", "../../../z") + PADDING + PADDING };
  const updated = await contextOf(
    { ...padded(25, call("1")), ...total("a"), ...stale },
    { ...padded(25, call("1, 2")), ...total("a, b") },
    GATE,
  );
  const untouched = await contextOf({ ...padded(25, call("1, 2")), ...total("a, b?"), ...stale }, total("a, b"), GATE);
  for (const context of [updated, untouched])
    expect([placesOf(context), context.result.unchecked]).toEqual([["stale-caller y/deep/er/user.ts:2"], []]);
});

test("a search that passes its limit fails its own kind, and no other", async () => {
  const { search } = CHECK_LIMITS;
  CHECK_LIMITS.search = 1;
  onTestFinished(() => void Object.assign(CHECK_LIMITS, { search }));
  const { dir } = importRepository({ ...padded(2, call("1, 2")), ...total("a, b?") }, total("a, b"));
  const failingOn = (kind) => diffContext({ repo: dir, range: "HEAD^!", options: { "fail-on": [kind] } });
  expect(failureOf(await failingOn("stale-caller")).message).toMatch(/uses of total\. Split the change/);
  expect((await failingOn("missing-implementation")).failures).toEqual([]);
});

test("a call on a very long line of a long file is found", async () => {
  const body = `${"  work();\n".repeat(130)}  total("${"a".repeat(400)}");\n`;
  const user = `import { total } from "./total";\nexport function all() {\n${body}}\n`;
  const context = await contextOf({ ...total("a"), "z/user.ts": user }, total("a, b"), GATE);
  expect(placesOf(context)).toEqual(["stale-caller z/user.ts:133"]);
});
