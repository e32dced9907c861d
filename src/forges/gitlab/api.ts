// What every call to GitLab's API shares: how a project is named, and how a list is read.

import type { PullAddress, RepositoryAddress } from "../../pull/forge.ts";
import type { Client } from "../client.ts";

const ACCEPT = { accept: "application/json" };

export const MERGE_REQUEST = "/projects/{project}/merge_requests/{iid}";

/** `owner` holds the group with any subgroups. */
export function inProject({ owner, repo }: RepositoryAddress) {
  return { project: `${owner}/${repo}` };
}

export function inMergeRequest(pull: PullAddress) {
  return { ...inProject(pull), iid: pull.number };
}

export async function call<Reply>(gitlab: Client, route: string, parameters: object = {}): Promise<Reply> {
  return (await gitlab.request(route, { ...parameters, headers: ACCEPT })).data;
}

/** Goes by page numbers. The `Link` header names the server's public host, which need not be the one meant for the token. */
export async function list<Item>(gitlab: Client, path: string, parameters: object): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; page > 0; ) {
    const { data, headers } = await gitlab.request(`GET ${path}`, {
      per_page: 100,
      ...parameters,
      page,
      headers: ACCEPT,
    });
    items.push(...data);
    page = Number(headers["x-next-page"]);
  }
  return items;
}
