// Asks GitHub about accounts: which one our token belongs to, and who has write access.

import { isRefusal, unlessAbsent } from "../../pull/failures.ts";
import type { RepositoryAddress } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { inRepository } from "./api.ts";

const WORKFLOW_BOT = "github-actions[bot]";

// A client has one token, so GitHub's answer holds for as long as the client does.
const loginCache = new WeakMap<Client, string>();

export async function ownLogin(github: Client): Promise<string> {
  const login = loginCache.get(github) ?? (await userLogin(github)) ?? (await appLogin(github));
  if (login) loginCache.set(github, login);
  return login ?? WORKFLOW_BOT;
}

async function userLogin(github: Client): Promise<string | undefined> {
  const response = await github.rest.users.getAuthenticated().catch(unlessRefused);
  return response?.data.login;
}

// REST does not tell an installation token whose it is.
async function appLogin(github: Client): Promise<string | undefined> {
  const response = await github.graphql<{ viewer: { login: string } }>("{ viewer { login } }").catch(unlessRefused);
  return response?.viewer.login.replace(/(\[bot\])?$/, "[bot]");
}

// Guessing during an outage or a rate limit would miss our own comment and post a second one.
function unlessRefused(error: { errors?: { type?: string }[] }): undefined {
  if (!isRefusal(error) && !error.errors?.some(({ type }) => type === "FORBIDDEN")) throw error;
}

/** An event's `author_association` does not say. */
export async function mayWrite(github: Client, repository: RepositoryAddress, username: string): Promise<boolean> {
  const response = await github.rest.repos
    .getCollaboratorPermissionLevel({ ...inRepository(repository), username })
    // An account that is not a user, such as Copilot, is not found. Any other failure is no answer.
    .catch(unlessAbsent);
  return response?.data.permission === "write" || response?.data.permission === "admin";
}
