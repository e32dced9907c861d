// Asks GitHub about accounts: which one our token belongs to, and whether a commenter may run a command.

import { failedTo, type GitHub, inRepository, isRefusal, statusOf } from "./api.ts";
import type { CommandTrigger } from "./triggers.ts";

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

/** Whether the commenter has write access. The event's `author_association` does not say. */
export async function mayCommand(github: GitHub, trigger: CommandTrigger): Promise<boolean> {
  const response = await github.rest.repos
    .getCollaboratorPermissionLevel({ ...inRepository(trigger), username: trigger.login })
    // An account that is not a user, such as Copilot, is not found. Any other failure is no answer.
    .catch((error) => (statusOf(error) === 404 ? undefined : failedTo("learn who may run /context")(error)));
  return response?.data.permission === "write" || response?.data.permission === "admin";
}
