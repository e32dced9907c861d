// Asks GitLab about accounts: which one our token belongs to, and who has write access.

import type { RepositoryAddress } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { call, inProject, list } from "./api.ts";

/** The lowest role that may push. */
const DEVELOPER = 30;

export async function ownLogin(gitlab: Client): Promise<string> {
  return (await call<{ username: string }>(gitlab, "GET /user")).username;
}

/** Counts a role that comes from a group. The search also finds those whose names are only alike. */
export async function mayWrite(gitlab: Client, repository: RepositoryAddress, login: string): Promise<boolean> {
  const query = { ...inProject(repository), query: login };
  const members = await list<{ username: string; access_level: number }>(
    gitlab,
    "/projects/{project}/members/all",
    query,
  );
  return members.some(({ username, access_level }) => username === login && access_level >= DEVELOPER);
}
