// Asks Gitea about accounts: which one our token belongs to, and who has write access.

import { DiffhaloError } from "../../errors.ts";
import { isForbidden, statusOf, unlessAbsent } from "../../pull/failures.ts";
import type { RepositoryAddress } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { call, list } from "./api.ts";

const WRITING = ["write", "admin", "owner"];

interface Team {
  id: number;
  name: string;
  permission: string;
  units_map: Record<string, string> | null;
}

/** A job's token answers too, as `gitea-actions`. */
export async function ownLogin(gitea: Client): Promise<string> {
  return (await gitea.request("GET /user")).data.login;
}

/** What the event that started this run says of its sender. */
export interface Sender {
  login: string;
  mayWrite: boolean;
}

/**
 * No one request tells. Only an admin may read another's permission, and that leaves out what a team grants. Anyone may
 * list the assignees, who are the writers and the members of the repository's teams, even of one that only reads.
 */
export async function mayWrite(gitea: Client, repository: RepositoryAddress, login: string, sender?: Sender) {
  const permission = await readPermission(gitea, repository, login);
  if (permission && WRITING.includes(permission)) return true;
  const assignees = await call<{ login: string }[]>(gitea, repository, "GET /assignees");
  if (!assignees.some((user) => user.login === login)) return false;

  const teams = await listTeams(gitea, repository);
  const readers = teams.find((team) => !writes(team));
  if (!readers) return true;
  if (sender?.login === login) return sender.mayWrite;
  if (permission) return isInAny(gitea, teams.filter(writes), login);
  const cause = `This token cannot tell whether ${login} may write, since the team ${readers.name} may only read`;
  const remedy = "Use the token of an owner of the organisation; docs/forges.md has other ways.";
  throw new DiffhaloError("forge-refused", cause, { remedy });
}

const writes = (team: Team) => WRITING.includes(team.units_map?.["repo.code"] ?? team.permission);

/** Undefined if the token may not ask. */
async function readPermission(gitea: Client, repository: RepositoryAddress, login: string) {
  try {
    const route = "GET /collaborators/{login}/permission";
    return (await call<{ permission: string }>(gitea, repository, route, { login })).permission;
  } catch (error) {
    return isForbidden(error) ? undefined : unlessAbsent(error);
  }
}

function listTeams(gitea: Client, repository: RepositoryAddress): Promise<Team[]> {
  return list<Team>(gitea, repository, "GET /teams").catch((error) => {
    // A person's repository has none.
    if (statusOf(error) === 405) return [];
    throw error;
  });
}

async function isInAny(gitea: Client, teams: Team[], login: string): Promise<boolean> {
  for (const { id } of teams)
    if (await gitea.request("GET /teams/{id}/members/{login}", { id, login }).catch(unlessAbsent)) return true;
  return false;
}
