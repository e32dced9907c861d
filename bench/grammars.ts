// Measures the grammars that V8 is slow to optimise: a whole CLI process for each, on a small repository.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { git, IDENTITY } from "./git.ts";
import { REPORT_PEAK } from "./speed/timing.ts";

const MAX_MEGABYTES = 700;
const MAX_EXIT_SECONDS = 1;
/** Enough text that the parser's functions grow hot, which is what starts the optimiser. */
const FUNCTIONS_PER_FILE = 60;
const FILES = 6;

const SAMPLES: Record<string, (name: string, callee: string) => string> = {
  swift: (name, callee) =>
    `func ${name}(_ items: [Int]) -> Int {\n  let kept = items.filter { $0 > 1 }\n  print("\\(kept)")\n  return ${callee}(kept)\n}\n`,
  sh: (name, callee) =>
    `${name}() {\n  local kept="$1"\n  if [ -n "$kept" ]; then echo "$(date)"; fi\n  ${callee} "$kept"\n}\n`,
  kt: (name, callee) =>
    `fun ${name}(items: List<Int>): Int {\n  val kept = items.filter { it > 1 }\n  println("$kept")\n  return ${callee}(kept)\n}\n`,
};

// The exit event comes before V8 waits for its compiler threads, so the peak is also polled from outside.
function polledPeak(pid: number | undefined): number {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

function fill(dir: string, ending: string, sample: (name: string, callee: string) => string): void {
  git(dir, ["init", "-q"]);
  for (const variable of ["kept", "rest"]) {
    for (let file = 0; file < FILES; file++) {
      const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, at) =>
        sample(`step${file}x${at}`, `step${(file + 1) % FILES}x${at}`),
      );
      const text = functions.join("\n");
      writeFileSync(join(dir, `part${file}.${ending}`), file % 2 ? text : text.replaceAll("kept", variable));
    }
    git(dir, ["add", "."]);
    git(dir, [...IDENTITY, "commit", "-qm", variable]);
  }
}

async function measure(node: string, cli: string, dir: string) {
  const began = performance.now();
  const child = spawn(node, ["--import", REPORT_PEAK, cli, "diff", "HEAD^!", "--repo", dir, "--no-cache"], {
    stdio: ["ignore", "pipe", "inherit", "pipe"],
  });
  let [lastOutput, kibibytes] = [began, 0];
  child.stdout?.on("data", () => {
    lastOutput = performance.now();
  });
  child.stdio[3]?.on("data", (report) => {
    kibibytes = Math.max(kibibytes, Number(String(report)));
  });
  const poll = setInterval(() => {
    kibibytes = Math.max(kibibytes, polledPeak(child.pid));
  }, 20);
  const [status] = await once(child, "close").finally(() => clearInterval(poll));
  if (status !== 0) throw new Error(`${cli} exited with ${status}`);
  const ended = performance.now();
  return { megabytes: (kibibytes * 1024) / 1e6, total: (ended - began) / 1000, delay: (ended - lastOutput) / 1000 };
}

const { values: flags } = parseArgs({
  options: { node: { type: "string", default: process.execPath }, cli: { type: "string", default: "dist/cli.js" } },
});
console.log(`Node ${execFileSync(flags.node, ["--version"]).toString().trim()}`);
for (const [ending, sample] of Object.entries(SAMPLES)) {
  const dir = mkdtempSync(join(tmpdir(), "diffhalo-grammars-"));
  try {
    fill(dir, ending, sample);
    const { megabytes, total, delay } = await measure(flags.node, flags.cli, dir);
    console.log(
      `.${ending}: peak ${megabytes.toFixed(0)} MB, ${total.toFixed(1)} s in all, exit ${delay.toFixed(2)} s after the last output`,
    );
    if (megabytes > MAX_MEGABYTES || delay > MAX_EXIT_SECONDS) process.exitCode = 1;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
