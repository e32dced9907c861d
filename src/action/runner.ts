// Tells from the runner's environment which forge the Action runs on, and what that shows of a run.

import { context } from "@actions/github";
import type { Client } from "../forges/client.ts";
import { giteaForge } from "../forges/gitea/forge.ts";
import type { Sender } from "../forges/gitea/identity.ts";
import { githubForge } from "../forges/github/forge.ts";
import type { Forge } from "../pull/forge.ts";

interface Runner {
  forgeName: string;
  forgeWith(client: Client): Forge;
  /** A run's page has a summary, artifacts and annotations. False: it has only the log. */
  showsReports: boolean;
  /** What to do when a comment is refused. */
  toComment: string;
}

const GITHUB: Runner = {
  forgeName: "GitHub",
  forgeWith: githubForge,
  showsReports: true,
  toComment:
    "Commenting needs `pull-requests: write`, " +
    "which pull requests from forks do not get; docs/action.md has a workflow for them.",
};

export function currentRunner(): Runner {
  const { FORGEJO_ACTIONS, GITEA_ACTIONS, GITHUB_API_URL = "" } = process.env;
  // A runner need not say whose it is, but GitHub has no API at this path. Forgejo's passes for Gitea's too.
  const isGitea = GITEA_ACTIONS === "true" || /\/api\/v1\/*$/.test(GITHUB_API_URL);
  const forgeName = FORGEJO_ACTIONS === "true" ? "Forgejo" : isGitea ? "Gitea" : undefined;
  if (!forgeName) return GITHUB;
  return {
    forgeName,
    forgeWith: (client) => giteaForge(client, forgeName, commenter()),
    showsReports: false,
    toComment: "Commenting needs a token that may write to issues, and a pull request that is not locked.",
  };
}

/** In a comment's event, Gitea describes the repository as the commenter sees it. In others it does not. */
function commenter(): Sender | undefined {
  const { sender, repository } = context.payload;
  const mayWrite = repository?.permissions?.push;
  const isKnown = context.eventName === "issue_comment" && typeof mayWrite === "boolean";
  return isKnown ? { login: sender?.login, mayWrite } : undefined;
}
