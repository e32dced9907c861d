// Reads a pull request's options from its base branch, so that it cannot hide its own files or soften its own check.

import { CONFIG_PATHS } from "../config/options.ts";
import { chooseConfig, type StoredConfig } from "../config/read.ts";
import { DiffhaloError } from "../errors.ts";
import type { Forge, PullRequest } from "./forge.ts";
import { type BaseBranch, readBaseFile } from "./pull-request.ts";

const isBadConfig = (error: unknown): error is DiffhaloError =>
  error instanceof DiffhaloError && error.code === "bad-config";

export function readBaseConfig(forge: Forge, branch: BaseBranch): Promise<StoredConfig> {
  return chooseConfig((path) => readBaseFile(forge, branch, path), " on the base branch");
}

/**
 * A base whose config is broken fails every pull request, so one must be able to mend it. That one may change nothing
 * else, which leaves nothing for the unknown options to judge or hide. For any other, `error` is thrown again.
 */
export async function configWhileMending(
  forge: Forge,
  pull: PullRequest,
  error: unknown,
  changedPaths: () => Promise<string[]>,
): Promise<StoredConfig> {
  if (!isBadConfig(error)) throw error;
  const paths = await changedPaths();
  if (paths.length === 0 || !paths.every((path) => CONFIG_PATHS.includes(path))) {
    const remedy = "Correct it in a pull request that changes nothing else; docs/configuration.md lists every option.";
    throw new DiffhaloError("bad-config", error.problem, { remedy });
  }
  await readHeadConfig(forge, pull);
  return { options: {}, warnings: [] };
}

/** Says so before the merge, if the pull request leaves a config that would stop every later run. */
export async function headConfigWarnings(forge: Forge, pull: PullRequest, changedPaths: string[]): Promise<string[]> {
  if (!changedPaths.some((path) => CONFIG_PATHS.includes(path))) return [];
  return readHeadConfig(forge, pull).then(
    () => [],
    (error) => (isBadConfig(error) ? [`${error.problem}. Once merged, this fails every pull request.`] : []),
  );
}

function readHeadConfig(forge: Forge, pull: PullRequest): Promise<StoredConfig> {
  return chooseConfig((path) => readBaseFile(forge, { ...pull, baseTip: pull.head }, path), " in this pull request");
}
