import { join } from "node:path";
import { Octokit } from "@octokit/rest";
import { createRepository } from "../repository.ts";
import { ACCOUNTS } from "./accounts.ts";
import { addComment, commentRoutes } from "./comment-routes.ts";
import { serveGit } from "./git-http.ts";
import { identityRoutes } from "./identity-routes.ts";
import { repositoryRoutes } from "./repository-routes.ts";
import { serveRest } from "./rest.ts";
import { listen } from "./server.ts";

const GIT_SERVICE = /^\/acme\/shop\.git(\/info\/refs|\/git-upload-pack)$/;
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

/** A GitHub with one repository, acme/shop, whose `main` holds `files`. Pull request 7 makes `change` to it. */
export async function startGitHub(files, change) {
  const origin = createRepository(files);
  const interceptors = [];
  const url = await listen(async (request) => {
    const service = GIT_SERVICE.exec(request.url.pathname)?.[1];
    const proceed = () => (service ? serveGit(join(origin.dir, ".git"), service, request) : serveRest(routes, request));
    const index = interceptors.findIndex(({ pattern }) => pattern.test(`${request.method} ${request.url.pathname}`));
    return index < 0 ? proceed() : interceptors.splice(index, 1)[0].answer(proceed);
  });
  const state = { origin, pulls: new Map(), comments: [], repositoryUrl: `${url}/acme/shop` };
  const routes = [...repositoryRoutes(state), ...commentRoutes(state), ...identityRoutes];
  const address = { owner: "acme", repo: "shop", number: 7 };
  const headRef = `refs/pull/${address.number}/head`;

  /** Commits to the pull request, whose head is on no branch. With `onto`, this is a force-push. */
  const push = (changed, onto = headRef) => {
    origin.git("switch", "--quiet", "--detach", onto);
    const head = origin.commit(changed);
    origin.git("update-ref", headRef, head);
    origin.git("switch", "--quiet", "main");
    return head;
  };
  const pull = { state: "open", base: "main", baseSha: origin.git("rev-parse", "main") };
  state.pulls.set(address.number, pull);

  return {
    ...state,
    url,
    address,
    pull,
    firstHead: push(change, "main"),
    push,
    octokit: (account = ACCOUNTS.workflow) => new Octokit({ baseUrl: url, auth: account.token, log: SILENT }),
    addComment: (account, body) => addComment(state, address.number, account, body),
    /** The next request that matches "METHOD /path" goes to `answer`, which may call `proceed` for the usual reply. */
    interceptOnce: (pattern, answer) => interceptors.push({ pattern, answer }),
  };
}
