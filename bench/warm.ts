// Times warm MCP calls against cold runs of the CLI, on a checkout of a large repository. See docs/performance.md.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { findClone } from "./clones.ts";
import { git } from "./git.ts";
import { machine } from "./speed/timing.ts";

const PROJECT = "sympy/sympy";
const COMMIT = "630ecffa12";
const EDITED = { path: "sympy/simplify/radsimp.py", line: "    numer, denom = [], []\n" };
const TASKS = [
  "Matrix.inv raises an error for a block diagonal matrix with symbols",
  "latex prints the wrong brackets round a Piecewise inside a product",
  "factorint is slow for perfect powers of large primes",
  "the intersection of two intervals with infinite ends is empty",
  "limit of a sum of exponentials returns nan",
];

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    runs: { type: "string", default: "5" },
    cli: { type: "string", default: "dist/cli.js" },
  },
});
if (!flags.repos || !/^[1-5]$/.test(flags.runs)) {
  console.error("usage: npm run bench:warm -- --repos DIR [--runs 1..5] [--cli FILE]");
  process.exit(2);
}

const source = findClone(flags.repos, PROJECT);
const repo = mkdtempSync(join(tmpdir(), "diffhalo-warm-"));
const client = new Client({ name: "bench", version: "0" });

async function call(name: string, input: Record<string, string>): Promise<string> {
  const { content, isError } = await client.callTool({ name, arguments: input });
  const text = (content as { text: string }[])[0]?.text ?? "";
  if (isError) throw new Error(text);
  return text;
}

/** The two follow each other, so that a busy spell on the machine slows both sides of a ratio. */
async function pair(args: string[], tool: string, input: Record<string, string>) {
  const began = performance.now();
  const expected = execFileSync(process.execPath, [flags.cli, ...args, "--repo", repo, "--no-cache"], {
    stdio: "pipe",
  });
  const between = performance.now();
  const answer = await call(tool, input);
  const [cold, warm] = [(between - began) / 1000, (performance.now() - between) / 1000];
  if (answer !== expected.toString()) throw new Error(`the warm answer of ${tool} differs from the cold one`);
  return { cold, warm, ratio: warm / cold };
}

function spread(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(2));
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

try {
  git(".", ["clone", "--quiet", "--shared", "--no-checkout", source, repo]);
  git(repo, ["checkout", "--quiet", COMMIT]);
  // Git rereads every file that is as new as its index, which no checkout in daily use has.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  git(repo, ["update-index", "--refresh", "--force-write-index"]);
  const original = readFileSync(join(repo, EDITED.path), "utf8");
  if (!original.includes(EDITED.line)) throw new Error(`${EDITED.path} lacks the line to edit`);
  const edit = (number: number) =>
    writeFileSync(join(repo, EDITED.path), original.replace(EDITED.line, `    numer, denom = [S(${number})], []\n`));

  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [flags.cli, "mcp", "--repo", repo] }),
  );
  edit(0);
  await call("diff_context", { range: "HEAD" });
  await call("task_context", { task: "solve misses a root of a cubic equation" });

  const rows = new Map<string, Awaited<ReturnType<typeof pair>>[]>();
  const measure = async (name: string, ...args: Parameters<typeof pair>) =>
    rows.set(name, [...(rows.get(name) ?? []), await pair(...args)]);
  for (const [run, task] of TASKS.slice(0, Number(flags.runs)).entries()) {
    edit(run + 1);
    await measure("diff, after a one-line edit", ["diff", "HEAD"], "diff_context", { range: "HEAD" });
    await measure("task, not asked before", ["task", task], "task_context", { task });
  }

  console.log(`${PROJECT} at ${COMMIT}: median (least to most) of ${flags.runs} runs
${machine()}

| Call | Cold CLI, s | Warm call, s | Ratio |\n|---|---|---|---|`);
  for (const [name, runs] of rows) {
    const columns = (["cold", "warm", "ratio"] as const).map((column) => spread(runs.map((run) => run[column])));
    console.log(`| ${name} | ${columns.join(" | ")} |`);
  }
} finally {
  await client.close();
  rmSync(repo, { recursive: true, force: true });
}
