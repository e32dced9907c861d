import * as core from "@actions/core";
import { describeError } from "../errors.ts";
import type { ResultFinding } from "../report/result.ts";

// Messages quote branch names, paths and config keys. The runner obeys `::name::` at the start of a line,
// which one line in our own words cannot have, and `##[name]` anywhere in it.
function withoutCommands(message: unknown): string {
  return describeError(message).replaceAll("##[", "## [");
}

export const info = (message: string) => core.info(withoutCommands(message));
export const warn = (message: string) => core.warning(withoutCommands(message));
export const fail = (error: unknown) => core.setFailed(withoutCommands(error));

/** The log does not show an annotation's place, so the message repeats it. */
export function annotate(level: "warning" | "error", { kind, path, line, cell, message }: ResultFinding): void {
  // A notebook's lines count within a cell, which an annotation cannot name.
  const properties = { title: kind, file: withoutCommands(path), startLine: cell ? undefined : line };
  const write = level === "error" ? core.error : core.warning;
  write(withoutCommands(`${path}:${line}: ${message}`), properties);
}
