// Asks GitHub about accounts: which one our token belongs to, and who has write access.

import { failedTo, type GitHub, inRepository, isRefusal, type RepositoryAddress, statusOf } from "./api.ts";
import type { PullRequest } from "./pull-request.ts";

const WORKFLOW_BOT = "github-actions[bot]";

// A client has one token, so GitHub's answer holds for as long as the client does.
const loginCache = new WeakMap<GitHub, string>();

/** The login under which this token's comments appear. */
export async function ownLogin(github: GitHub): Promise<string> {
  const login = loginCache.get(github) ?? (await userLogin(github)) ?? (await appLogin(github));
  if (login) loginCache.set(github, login);
  return login ?? WORKFLOW_BOT;
}

async function userLogin(github: GitHub): Promise<string | undefined> {
  const response = await github.rest.users.getAuthenticated().catch(unlessRefused);
  return response?.data.login;
}

// REST does not tell an installation token whose it is.
async function appLogin(github: GitHub): Promise<string | undefined> {
  const response = await github.graphql<{ viewer: { login: string } }>("{ viewer { login } }").catch(unlessRefused);
  return response?.viewer.login.replace(/(\[bot\])?$/, "[bot]");
}

// Guessing during an outage or a rate limit would miss our own comment and post a second one.
function unlessRefused(error: unknown): undefined {
  return isRefusal(error) ? undefined : failedTo("learn whose token this is")(error);
}

/** An event's `author_association` does not say. */
export async function mayWrite(github: GitHub, repository: RepositoryAddress, username: string): Promise<boolean> {
  const response = await github.rest.repos
    .getCollaboratorPermissionLevel({ ...inRepository(repository), username })
    // An account that is not a user, such as Copilot, is not found. Any other failure is no answer.
    .catch((error) => (statusOf(error) === 404 ? undefined : failedTo("learn who has write access")(error)));
  return response?.data.permission === "write" || response?.data.permission === "admin";
}

/** A reader needs no fork to open a pull request between two of the repository's branches. An app must be installed. */
export async function isFromStranger(github: GitHub, pull: PullRequest): Promise<boolean> {
  const { isFork, author } = pull;
  return isFork || !author || !(author.isApp || (await mayWrite(github, pull, author.login)));
}
