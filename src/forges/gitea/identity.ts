// Asks Gitea about accounts: which one our token belongs to, and who has write access.

import { DiffhaloError } from "../../errors.ts";
import { isForbidden, statusOf } from "../../pull/failures.ts";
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

export async function mayWrite(gitea: Client, repository: RepositoryAddress, login: string): Promise<boolean> {
  try {
    const route = "GET /collaborators/{login}/permission";
    return WRITING.includes((await call<{ permission: string }>(gitea, repository, route, { login })).permission);
  } catch (error) {
    if (statusOf(error) === 404) return false;
    // Only an admin may ask that about someone else.
    if (isForbidden(error)) return isWritingAssignee(gitea, repository, login);
    throw error;
  }
}

/** Issues can be assigned to the writers, and to the members of the repository's teams, even of one that only reads. */
async function isWritingAssignee(gitea: Client, repository: RepositoryAddress, login: string): Promise<boolean> {
  const assignees = await call<{ login: string }[]>(gitea, repository, "GET /assignees");
  if (!assignees.some((user) => user.login === login)) return false;
  const teams = await list<Team>(gitea, repository, "GET /teams").catch((error) => {
    // A person's repository has no teams.
    if (statusOf(error) === 405) return [];
    throw error;
  });
  const readers = teams.find((team) => !WRITING.includes(team.units_map?.["repo.code"] ?? team.permission));
  if (!readers) return true;
  const cause = `This token cannot tell whether ${login} may write, or is only in the team ${readers.name}`;
  throw new DiffhaloError("forge-refused", cause, { remedy: "Use the token of an admin of the repository." });
}
