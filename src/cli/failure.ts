// Turns any failure of the CLI into one line on stderr and an exit code.

import { CommanderError } from "commander";
import { DiffhaloError, describeError } from "../errors.ts";
import { logLine } from "../visible.ts";

export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    // With no command, commander has already printed the help.
    if (error.code === "commander.help") return 2;
    return reportFailure(new DiffhaloError("usage", error.message.replace(/^error: /, "")));
  }
  process.stderr.write(`diffhalo: ${describeError(error)}\n`);
  if (error instanceof DiffhaloError) return error.badInput ? 2 : 1;
  if (error instanceof Error && process.argv.includes("--verbose"))
    process.stderr.write(`${error.stack?.split("\n").map(logLine).join("\n")}\n`);
  return 1;
}
