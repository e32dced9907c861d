// The parameters that every call to GitHub's API shares.

import type { PullAddress, RepositoryAddress } from "../../pull/forge.ts";

export const API_VERSION = { "x-github-api-version": "2022-11-28" };

export function inRepository({ owner, repo }: RepositoryAddress) {
  return { owner, repo, headers: API_VERSION };
}

export function inPull(pull: PullAddress) {
  return { ...inRepository(pull), pull_number: pull.number };
}
