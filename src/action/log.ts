import * as core from "@actions/core";
import { describeError } from "../errors.ts";

// Messages quote branch names, paths and config keys. The runner obeys `::name::` at the start of a line,
// which one line in our own words cannot have, and `##[name]` anywhere in it.
function withoutCommands(message: unknown): string {
  return describeError(message).replaceAll("##[", "## [");
}

export const info = (message: string) => core.info(withoutCommands(message));
export const warn = (message: string) => core.warning(withoutCommands(message));
export const fail = (error: unknown) => core.setFailed(withoutCommands(error));
