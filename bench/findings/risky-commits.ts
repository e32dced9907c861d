// Picks the commits in which a false alarm is likeliest, by the text of their diffs alone.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { classify } from "../../src/files/classify.ts";
import { isComment, isImport } from "../../src/languages/line-looks.ts";

const LEAST_REMOVED_LINES = 25;
const DECLARATION =
  /^\s*(?:.*\b(?:def|fn|func?|function) (?:\(.*?\) )?|(?!return|new|await|else)(?:[\w<>[\],:*&]+ )+\**)(\w+)\((.*)\)[^;]*$/;

/**
 * Newest first along the first parents: those that change a function's number of parameters, or remove 25 lines of source.
 * With `addsCode`, those that add an import or a call count in place of the second.
 */
export async function* riskyCommits(clone: string, newest: string, addsCode = false): AsyncGenerator<string> {
  const flags = ["--first-parent", "--diff-merges=first-parent", "--min-parents=1", "-U0", "-M", "--format=commit %H"];
  const log = spawn("git", ["-C", clone, "log", ...flags, newest], { stdio: ["ignore", "pipe", "ignore"] });
  let [id, isSource, removed, commas] = ["", false, 0, new Map<string, number>()];
  try {
    for await (const line of createInterface({ input: log.stdout })) {
      if (line.startsWith("commit ")) [id, removed, commas] = [line.slice("commit ".length), 0, new Map()];
      else if (line.startsWith("--- ")) isSource = classify(line.slice("--- a/".length)).kind === "source";
      else if (id && isSource && /^[-+]/.test(line) && line.length < 300) {
        const [, name, parameters = ""] = DECLARATION.exec(line.slice(1)) ?? [];
        const count = parameters.trim() ? parameters.split(",").length : 0;
        const isRemoved = line.startsWith("-");
        if (name && isRemoved) commas.set(name, count);
        const isReshaped = name !== undefined && !isRemoved && (commas.get(name) ?? count) !== count;
        removed += Number(isRemoved);
        const isUse = !isRemoved && !isComment(line.slice(1)) && (isImport(line.slice(1)) || /\w\(/.test(line));
        if (!isReshaped && (addsCode ? !isUse : removed < LEAST_REMOVED_LINES)) continue;
        yield id;
        id = "";
      }
    }
  } finally {
    log.kill();
  }
}
