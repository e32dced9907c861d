import { Octokit } from "@octokit/rest";
import { onTestFinished } from "vitest";
import { githubForge } from "../../../src/forges/github/forge.ts";
import { SETTLING } from "../../../src/pull/failures.ts";
import { createRepository } from "../repository.ts";
import { accessRoutes } from "./access-routes.ts";
import { ACCOUNTS } from "./accounts.ts";
import { checkRoutes } from "./check-routes.ts";
import { addComment, commentRoutes } from "./comment-routes.ts";
import { serveGit } from "./git-http.ts";
import { graphqlRoutes } from "./graphql.ts";
import { identityRoutes } from "./identity-routes.ts";
import { openPull, pullRoutes } from "./pull-routes.ts";
import { repositoryRoutes } from "./repository-routes.ts";
import { serveRest } from "./rest.ts";
import { reviewRoutes } from "./review-routes.ts";
import { listen } from "./server.ts";

const GIT_SERVICE = /^\/acme\/shop\.git(\/info\/refs|\/git-upload-pack)$/;
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };
const USUAL_SETTLING = { ...SETTLING };

/** A GitHub with one repository, acme/shop, whose `main` holds `files`. Pull request 7 makes `change` to it. */
export async function startGitHub(files, change) {
  // A write here lands at once, so a client in this process need not wait for it.
  SETTLING.ms = 0;
  onTestFinished(() => void Object.assign(SETTLING, USUAL_SETTLING));
  const origin = createRepository(files);
  const interceptors = [];
  const outages = [];
  const url = await listen(async (request) => {
    const service = GIT_SERVICE.exec(request.url.pathname)?.[1];
    const proceed = () => (service ? serveGit(origin, service, request) : serveRest(routes, request));
    const outage = outages.find(({ pattern }) => pattern.test(`${request.method} ${request.url.pathname}`));
    if (outage) return outage.answer(proceed, request);
    const index = interceptors.findIndex(({ pattern }) => pattern.test(`${request.method} ${request.url.pathname}`));
    return index < 0 ? proceed() : interceptors.splice(index, 1)[0].answer(proceed, request);
  });
  const state = {
    origin,
    pulls: new Map(),
    comments: [],
    reactions: [],
    checkRuns: [],
    reviews: [],
    /** One for each inline comment. Tests may set `isResolved`, `isMinimized` and `isOutdated`. */
    threads: [],
    /** Paths whose diff GitHub finds too large to give. */
    withoutPatch: new Set(),
    /** Each login's level: admin, maintain, write, triage, read or none. */
    permissions: new Map([["wren", "write"]]),
    /** The app's installations. With none, it finds nothing to catch up on. */
    installations: [],
    repositoryUrl: `${url}/acme/shop`,
  };
  const routes = [repositoryRoutes, pullRoutes, commentRoutes, checkRoutes, reviewRoutes, accessRoutes, graphqlRoutes]
    .flatMap((routesOf) => routesOf(state))
    .concat(identityRoutes);
  const octokit = (account = ACCOUNTS.workflow) => new Octokit({ baseUrl: url, auth: account.token, log: SILENT });
  const open = (number, changed) => ({
    ...openPull(state, number, changed),
    addComment: (account, body) => addComment(state, number, account, body),
  });

  return {
    ...state,
    ...open(7, change),
    url,
    /** Gives the new pull request's own `address`, `pull`, `firstHead`, `push` and `addComment`. */
    openPull: open,
    octokit,
    forge: (account) => githubForge(octokit(account)),
    /** The next request that matches "METHOD /path" goes to `answer`, which may call `proceed` for the usual reply. */
    interceptOnce: (pattern, answer) => interceptors.push({ pattern, answer }),
    /** The same for every such request. */
    interceptAll: (pattern, answer) => outages.push({ pattern, answer }),
  };
}
