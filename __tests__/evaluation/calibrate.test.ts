import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/read.ts";
import { callCli } from "../cli/call-cli.ts";
import { importRepository } from "../support/imported.ts";
import { scratchDir } from "../support/repository.ts";

// The fewest that leave ten to hold out.
const COMMITS = 28;
const USERS = Array.from({ length: 8 }, (_, index) => `user${index}`);
const price = (rate) => ({ "price.py": `def price_of(order):\n    return order * ${rate}\n` });
const user = (name) => [
  `${name}.py`,
  `from price import price_of\n\ndef ${name}(order):\n    return price_of(order)\n`,
];

test("a tau that stops before the callers is beaten, and the proposal is a config", async () => {
  const edits = Array.from({ length: COMMITS }, (_, index) => price(index + 2));
  const shop = importRepository({ ...price(1), ...Object.fromEntries(USERS.map(user)) }, ...edits);
  const [base, ...heads] = execFileSync("git", ["-C", shop.dir, "rev-list", "--reverse", "HEAD"], { encoding: "utf8" })
    .trim()
    .split("\n");
  const needs = USERS.map((name) => ({ kind: "caller", want: 1, sites: [[`${name}.py`, 4, 3, 4]] }));
  const cases = heads.map((head, index) => JSON.stringify({ id: `${index}`, task: "deps", base, head, needs }));
  const file = join(scratchDir(), "cases.jsonl");
  writeFileSync(file, cases.join("\n"));

  const { status, stdout } = await callCli([
    "calibrate",
    "--repo",
    shop.dir,
    "--cases",
    file,
    "--tau",
    "1",
    "--trials",
    "1",
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^# Searched on 18 commits\. On 10 held out.*\n# They win/);
  const proposed = parseConfig(Buffer.from(stdout), "the proposal");
  expect(Object.keys(proposed)).toEqual(["alpha", "tau", "weights"]);
  expect(proposed.tau).toBeLessThan(1);
});
