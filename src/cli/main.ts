#!/usr/bin/env node
// The entry point of the CLI. It turns any failure into one line on stderr and an exit code.

import { CommanderError } from "commander";
import { DiffhaloError, describeError } from "../errors.ts";
import { logLine } from "../visible.ts";
import { createProgram } from "./program.ts";

/** Says what went wrong in one line, and gives the exit code. */
function report(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    // With no command, commander has already printed the help.
    if (error.code === "commander.help") return 2;
    return report(new DiffhaloError("usage", error.message.replace(/^error: /, "")));
  }
  process.stderr.write(`diffhalo: ${describeError(error)}\n`);
  if (error instanceof DiffhaloError) return error.badInput ? 2 : 1;
  if (error instanceof Error && process.argv.includes("--verbose"))
    process.stderr.write(`${error.stack?.split("\n").map(logLine).join("\n")}\n`);
  return 1;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no failure.
  if (error.code !== "EPIPE") process.exitCode = report(error);
});
process.stderr.on("error", () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
