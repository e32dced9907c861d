// Shows whether the MCP server's memory levels off, over many calls to all of its tools with an edit before each.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { withScratchDir } from "../src/repo/scratch.ts";
import { findClone } from "./clones.ts";
import { git, gitLines, IDENTITY } from "./git.ts";
import { machine, quantile } from "./speed/timing.ts";

const CALLS_PER_ROW = 100;
const CALLS_PER_COMMIT = 10;
const SAMPLE_EVERY = 5;
const SOURCE = ["*.go", "*.py", "*.ts", "*.rs", "*.java"];
const DEFINITION = /\b(?:func|def|function|fn|class) (?:\([^)]*\) )?(\w{4,})/;

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    project: { type: "string", default: "gin-gonic/gin" },
    calls: { type: "string", default: "1000" },
    cli: { type: "string", default: "dist/cli.js" },
  },
});
if (!flags.repos || !(Number(flags.calls) >= CALLS_PER_ROW)) {
  console.error("usage: npm run bench:memory -- --repos DIR [--project OWNER/NAME] [--calls 100..] [--cli FILE]");
  process.exit(2);
}

interface Definition {
  path: string;
  name: string;
  line: number;
}

const ARGUMENTS: Record<string, (edited: Definition) => Record<string, unknown>> = {
  diff_context: () => ({ range: "HEAD" }),
  task_context: ({ name, path }) => ({ task: `${name} gives a wrong result for an empty input, see ${path}` }),
  expand_symbol: ({ name, path }) => ({ symbol: name, path }),
  find_references: ({ name }) => ({ name }),
  search_code: ({ name }) => ({ text: name }),
  read_code: ({ path, line }) => ({ path, start: line }),
  check: () => ({}),
};

function definitionsIn(repo: string): Definition[] {
  return gitLines(repo, "ls-files", "--", ...SOURCE).flatMap((path) =>
    readFileSync(join(repo, path), "utf8")
      .split("\n")
      .flatMap((text, at) => {
        const name = /^\W*(\/\/|#|\*)/.test(text) ? undefined : DEFINITION.exec(text)?.[1];
        return name ? { path, name, line: at + 1 } : [];
      }),
  );
}

/** Renames it to something never seen, so that each edit gives the server a new text and a new name to keep. */
function rename(repo: string, definition: Definition, call: number): void {
  const { path, name, line } = definition;
  const lines = readFileSync(join(repo, path), "utf8").split("\n");
  definition.name = `${name.replace(/V\d+$/, "")}V${call}`;
  lines[line - 1] = lines[line - 1]?.replace(DEFINITION, (text) => text.slice(0, -name.length) + definition.name) ?? "";
  writeFileSync(join(repo, path), lines.join("\n"));
}

function residentMegabytes(pid: number | null): number {
  return (Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) * 1024) / 1e6;
}

async function measure(repo: string, client: Client, pid: number | null): Promise<void> {
  const definitions = definitionsIn(repo);
  const { tools } = await client.listTools();
  console.log("| Calls | Resident, MB | Least to most since the last row | Refused |\n|---|---|---|---|");
  let [samples, refused] = [[] as number[], 0];
  for (let call = 1; call <= Number(flags.calls); call++) {
    // A large prime strides across the files.
    const edited = definitions[(call * 7919) % definitions.length];
    const { name = "" } = tools[call % tools.length] ?? {};
    const argumentsOf = ARGUMENTS[name];
    if (!edited || !argumentsOf) throw new Error(edited ? `no arguments for ${name}` : "no definition to edit");
    rename(repo, edited, call);
    const { isError, content } = await client.callTool({ name, arguments: argumentsOf(edited) });
    if (isError)
      console.error(`refusal ${++refused}: ${name} at ${edited.path}:${edited.line}: ${JSON.stringify(content)}`);
    if (call % CALLS_PER_COMMIT === 0)
      git(repo, [...IDENTITY, "commit", "--quiet", "--all", "--no-gpg-sign", "-m", "Edit"]);
    if (call % SAMPLE_EVERY === 0) samples.push(residentMegabytes(pid));
    if (call % CALLS_PER_ROW !== 0) continue;
    // One reading says little: it rises and falls with each garbage collection.
    const [now, least, most] = [samples.at(-1) ?? 0, quantile(samples, 0), quantile(samples, 1)].map(Math.round);
    console.log(`| ${call} | ${now} | ${least} to ${most} | ${refused} |`);
    [samples, refused] = [[], 0];
  }
}

await withScratchDir(async (repo) => {
  git(repo, ["clone", "--quiet", "--shared", findClone(flags.repos, flags.project), "."]);
  console.log(`${flags.project} at ${git(repo, ["rev-parse", "--short", "HEAD"])}, on ${machine()}\n`);
  const client = new Client({ name: "bench", version: "0" });
  const args = [resolve(flags.cli), "mcp", "--repo", repo];
  const server = new StdioClientTransport({ command: process.execPath, args });
  await client.connect(server);
  await measure(repo, client, server.pid).finally(() => client.close());
});
