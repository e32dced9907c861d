// What the engine decides must reach the required check of the Action and of the app.
import { expect, test } from "vitest";
import { appFor } from "../app/in-process.ts";
import { callAction } from "../support/github/call-action.ts";
import { startGitHub } from "../support/github/fake-github.ts";

const total = (parameters) =>
  `type H = (a: number, b: number) => number;\nexport const total: H = (${parameters}) => a;\n`;
const SHOP = { "total.ts": total("a, b"), "cart.ts": 'import { total } from "./total";\ntotal(1, 2);\n' };
const CONFLICT = "<<<<<<< HEAD\nconst a = 1;\n=======\nconst a = 2;\n>>>>>>> topic\n";

test.each([
  ["conflict markers", "stale-caller", { "new.ts": CONFLICT }, /new\.ts \(conflict markers\)\. Resolve/],
  ["unreadable source", "stale-caller", { "new.ts": "const a = 1;\0" }, /new\.ts \(binary\).*`ignore`/],
  [
    "a syntax error",
    "unchecked",
    { "total.ts": "export function renamed2(amount: number {{{ (((\n" },
    /Mend the syntax/,
  ],
  ["only a typed function that drops a parameter", "stale-caller", { "total.ts": total("a") }, undefined],
])("a change with %s, under fail-on: %s", async (_, failOn, change, error) => {
  const config = { ".github/diffhalo.yml": `fail-on: ${failOn}\nhistory: 0\n` };
  const github = await startGitHub({ ...SHOP, ...config }, change);
  const { status, commands } = await callAction(github, { inputs: { artifact: "false" } });
  expect([status, commands]).toEqual(error ? [1, expect.arrayContaining([expect.stringMatching(error)])] : [0, []]);
  await (await appFor(github)).onPull("opened");
  expect(github.checkRuns.at(-1).conclusion).toBe(error ? "failure" : "neutral");
});
