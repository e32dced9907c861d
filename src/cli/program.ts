// Assembles the `diffhalo` program from its commands.

import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addCalibrateCommand } from "./calibrate.ts";
import { addCheckCommand } from "./check.ts";
import { addDiffCommand } from "./diff.ts";
import { addEvalCommand } from "./eval.ts";
import { addFixCommand } from "./fix.ts";
import { addGraphCommand } from "./graph.ts";
import { addHookCommand } from "./hook.ts";
import { addMcpCommand } from "./mcp.ts";
import { addPrCommand } from "./pr.ts";
import { addReplayCommand } from "./replay.ts";
import { addServeCommand } from "./serve.ts";
import { addTaskCommand } from "./task.ts";

const EXAMPLES = `
Examples:
  diffhalo replay                          what it would have said on the last 20 changes
  diffhalo check                           what this branch may have forgotten
  diffhalo diff                            this branch and its uncommitted work
  diffhalo diff HEAD~1..HEAD --budget 3k   the last commit, in 3,000 tokens
  diffhalo task "login times out"          the code that a task needs
  diffhalo graph --format mermaid          the change's neighbourhood, drawn`;

/** Throws instead of exiting, so that every failure is reported in one place. */
export function createProgram(): Command {
  const program = new Command("diffhalo")
    .description(`${manifest.description}.`)
    .version(manifest.version, "-V, --version", "Print the version.")
    .helpOption("-h, --help", "Print this help.")
    .helpCommand("help [command]", "Print a command's help.")
    .addHelpText("after", EXAMPLES)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  addDiffCommand(program);
  addCheckCommand(program);
  addFixCommand(program);
  addReplayCommand(program);
  addTaskCommand(program);
  addGraphCommand(program);
  addPrCommand(program);
  addMcpCommand(program);
  addHookCommand(program);
  addServeCommand(program);
  addEvalCommand(program);
  addCalibrateCommand(program);
  return program;
}
