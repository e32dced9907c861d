// Calls Gitea's API for one repository, and reads its paged lists.

import type { RepositoryAddress } from "../../pull/forge.ts";
import type { Client } from "../client.ts";

/** A method and a path below the repository's, such as `GET /pulls/{number}`. */
type Route = `${"GET" | "POST" | "PATCH" | "DELETE"} /${string}`;
type Parameters = Record<string, unknown>;

// The usual most. A server that allows fewer cuts the page without saying so, so a short page is not the last.
const PAGE_SIZE = 50;

function send(gitea: Client, { owner, repo }: RepositoryAddress, route: Route, parameters: Parameters) {
  return gitea.request(route.replace(" /", " /repos/{owner}/{repo}/"), { ...parameters, owner, repo });
}

export async function call<Data>(
  gitea: Client,
  repository: RepositoryAddress,
  route: Route,
  parameters: Parameters = {},
): Promise<Data> {
  return (await send(gitea, repository, route, parameters)).data;
}

/** Octokit's `paginate` follows `Link` headers, which some lists lack. Others ignore the page, and repeat themselves. */
export async function list<Item extends { id: number } | { sha: string }>(
  gitea: Client,
  repository: RepositoryAddress,
  route: Route,
  parameters: Parameters = {},
): Promise<Item[]> {
  const items = new Map<number | string, Item>();
  for (let page = 1; ; page++) {
    const { data, headers } = await send(gitea, repository, route, { ...parameters, page, limit: PAGE_SIZE });
    const known = items.size;
    for (const item of (data ?? []) as Item[]) items.set("id" in item ? item.id : item.sha, item);
    if (items.size === known || items.size >= Number(headers["x-total-count"])) return [...items.values()];
  }
}
