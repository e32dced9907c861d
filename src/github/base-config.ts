import { CONFIG_PATH, type OptionsInput } from "../config.ts";
import { parseConfig } from "../config-input.ts";
import { DiffhaloError } from "../errors.ts";
import { failedTo, type GitHub, inRepository, statusOf } from "./api.ts";
import type { PullRequest } from "./pull-request.ts";

/** Reads the config of the base branch: a pull request must not be able to hide its files or turn redaction off. */
export async function readBaseConfig(github: GitHub, pull: PullRequest): Promise<OptionsInput> {
  const source = `${CONFIG_PATH} on the base branch`;
  const response = await github.rest.repos
    .getContent({ ...inRepository(pull), path: CONFIG_PATH, ref: pull.baseTip })
    .catch((error) => (statusOf(error) === 404 ? undefined : failedTo(`read ${source}`)(error)));
  if (!response) return {};
  const { data } = response;
  if (Array.isArray(data) || data.type !== "file" || data.encoding !== "base64") {
    throw new DiffhaloError("bad-config", `${source} is not a file of at most 1 MB`);
  }
  return parseConfig(Buffer.from(data.content, "base64"), source);
}
