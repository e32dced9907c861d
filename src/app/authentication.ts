// Signs in as the GitHub App, and gets an installation token for each job.

import { Probot, ProbotOctokit } from "probot";
import { createClient } from "../forges/client.ts";
import { API_VERSION } from "../forges/github/api.ts";
import { proxiedFetch } from "../network.ts";
import { failedTo } from "../pull/failures.ts";
import type { Settings } from "./settings.ts";

type Credentials = Pick<Settings, "appId" | "privateKey" | "webhookSecret" | "apiUrl">;

export function createProbot({ appId, privateKey, webhookSecret, apiUrl }: Credentials): Promise<Probot> {
  // Probot would wait out rate limits without a bound. The queue retries instead.
  const unthrottled = { throttle: { enabled: false }, retry: { enabled: false } };
  const Octokit = ProbotOctokit.defaults((options: object) => ({ ...options, ...unthrottled }));
  const logging = { logLevel: "info", logFormat: "json", logLevelInString: true } as const;
  const connection = { baseUrl: apiUrl, request: { fetch: proxiedFetch() } };
  return new Probot({ appId, privateKey, secret: webhookSecret, Octokit, ...connection, ...logging }).ready();
}

/**
 * A fresh token, so that it outlasts a job, and good for one repository alone if that is named.
 * Its client is the server's, and leaves all waiting to the queue.
 */
export async function signIn(
  probot: Probot,
  apiUrl: string | undefined,
  { installation, repository }: { installation: number; repository?: number },
  signal?: AbortSignal,
) {
  const app = await probot.auth();
  const { data } = await app.rest.apps
    .createInstallationAccessToken({
      installation_id: installation,
      repository_ids: repository === undefined ? undefined : [repository],
      headers: API_VERSION,
      request: { signal },
    })
    .catch(failedTo(`get a token for installation ${installation} with this APP_ID and private key`));
  const { token } = data;
  return { token, github: createClient({ token, baseUrl: apiUrl, signal, patienceSeconds: 0 }) };
}
