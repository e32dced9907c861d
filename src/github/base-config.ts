import { CONFIG_PATH, type OptionsInput } from "../config/options.ts";
import { parseConfig } from "../config/read.ts";
import { DiffhaloError } from "../errors.ts";
import { failedTo, type GitHub, inRepository, statusOf } from "./api.ts";
import type { PullRequest } from "./pull-request.ts";

/** Reads the config of the base branch: a pull request must not be able to hide its files or turn redaction off. */
export async function readBaseConfig(github: GitHub, pull: PullRequest): Promise<OptionsInput> {
  const bytes = await readBaseFile(github, pull, CONFIG_PATH);
  return bytes ? parseConfig(bytes, `${CONFIG_PATH} on the base branch`) : {};
}

/** Undefined when the base branch has no such file. */
export async function readBaseFile(github: GitHub, pull: PullRequest, path: string): Promise<Buffer | undefined> {
  const source = `${path} on the base branch`;
  const response = await github.rest.repos
    .getContent({ ...inRepository(pull), path, ref: pull.baseTip })
    .catch((error) => (statusOf(error) === 404 ? undefined : failedTo(`read ${source}`)(error)));
  if (!response) return undefined;
  const { data } = response;
  if (Array.isArray(data) || data.type !== "file" || data.encoding !== "base64") {
    throw new DiffhaloError("bad-config", `${source} is not a file of at most 1 MB`);
  }
  return Buffer.from(data.content, "base64");
}
