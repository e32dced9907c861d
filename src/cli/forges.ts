// The forges that `diffhalo pr` can reach, and the variables that give each one's API and token.

import { quoted } from "../config/fields.ts";
import { DiffhaloError } from "../errors.ts";
import type { Client } from "../forges/client.ts";
import type { Forge } from "../pull/forge.ts";

export interface ForgeKind {
  /** What stands between the repository and the number in a pull request's URL. */
  infix: string;
  /** Of these, as of the token's, the first that is set counts. */
  apiVariables: [string, ...string[]];
  tokenVariables: [string, ...string[]];
  publicApi?: string;
  /** What follows a server's own address in that of its API. */
  apiPath: string;
  isBearer?: boolean;
  load(client: Client): Promise<Forge>;
}

export const GITHUB: ForgeKind = {
  infix: "/pull/",
  apiVariables: ["GITHUB_API_URL"],
  tokenVariables: ["GITHUB_TOKEN", "GH_TOKEN"],
  publicApi: "https://api.github.com",
  apiPath: "/api/v3",
  load: async (client) => (await import("../forges/github/forge.ts")).githubForge(client),
};

export const GITLAB: ForgeKind = {
  infix: "/-/merge_requests/",
  apiVariables: ["GITLAB_API_URL", "CI_API_V4_URL"],
  tokenVariables: ["GITLAB_TOKEN"],
  publicApi: "https://gitlab.com/api/v4",
  apiPath: "/api/v4",
  isBearer: true,
  load: async (client) => (await import("../forges/gitlab/forge.ts")).gitlabForge(client),
};

const GITEA: ForgeKind = {
  infix: "/pulls/",
  apiVariables: ["GITEA_API_URL"],
  tokenVariables: ["GITEA_TOKEN"],
  apiPath: "/api/v1",
  load: async (client) => (await import("../forges/gitea/forge.ts")).giteaForge(client),
};

/** GitLab is first, since a subgroup may have the name of another's infix. */
export const FORGES = [GITLAB, GITEA, GITHUB];

export interface Api {
  kind: ForgeKind;
  baseUrl: string;
  token?: string;
}

/** Undefined for a forge with no public server, if the environment names none. */
export function apiOf(kind: ForgeKind, env: NodeJS.ProcessEnv): Api | undefined {
  const variable = kind.apiVariables.find((name) => env[name]);
  const baseUrl = variable ? env[variable] : kind.publicApi;
  if (!baseUrl) return undefined;
  if (!/^https?:\/\//.test(baseUrl) || !URL.canParse(baseUrl))
    throw new DiffhaloError("usage", `${variable} is not a URL: ${quoted(baseUrl)}`);
  return { kind, baseUrl, token: kind.tokenVariables.map((name) => env[name]).find(Boolean) };
}

export async function connect({ kind, baseUrl, token }: Api): Promise<Forge> {
  const { createClient } = await import("../forges/client.ts");
  return kind.load(createClient({ token, baseUrl, isBearer: kind.isBearer }));
}
