import { onTestFinished } from "vitest";
import { createClient } from "../../../src/forges/client.ts";
import { gitlabForge } from "../../../src/forges/gitlab/forge.ts";
import { SETTLING } from "../../../src/pull/failures.ts";
import { serveGit } from "../github/git-http.ts";
import { refusal } from "../github/replies.ts";
import { listen } from "../github/server.ts";
import { createRepository } from "../repository.ts";
import { addNote, routesOf } from "./routes.ts";
import { PARAMETERS } from "./schemas.ts";

export const PATH = "acme/web/shop";
export const FORK = "mona/shop";
export const TOKEN = "glpat-bot";
/** A job's token lets git read its own project, and nothing else. */
export const jobTokenOf = (path) => `job-of-${path}`;

const GIT_SERVICE = /^\/(.+)\.git(\/info\/refs|\/git-upload-pack)$/;
const USUAL_SETTLING = { ...SETTLING };

/** A GitLab with one private project, whose `main` holds `files`, and a fork. Merge request 7 makes `change` to it. */
export async function startGitLab(files, change) {
  SETTLING.ms = 0;
  onTestFinished(() => void Object.assign(SETTLING, USUAL_SETTLING));
  const origin = createRepository(files);
  const base = origin.git("rev-parse", "HEAD");
  origin.git("checkout", "--quiet", "-b", "topic");
  const mergeRequest = {
    ...{ title: "Add tax", description: null, state: "opened", draft: false, labels: [], author: { username: "wren" } },
    ...{ target_branch: "main", source_project_id: 1, target_project_id: 1 },
  };
  const push = (changed) => {
    mergeRequest.diff_refs = { base_sha: base, start_sha: base, head_sha: origin.commit(changed) };
    return mergeRequest.diff_refs.head_sha;
  };
  const state = { origin, mergeRequest, notes: [], members: { bot: 30, wren: 30, mona: 20, "mona-lisa": 50 } };
  const routes = routesOf(state);
  const interceptors = [];
  const url = await listen(async (request) => {
    const [, project, service] = GIT_SERVICE.exec(request.url.pathname) ?? [];
    if (service) return serveGit(origin, service, request, (header) => mayFetch(project, header));
    const proceed = () => serveApi(routes, request);
    const index = interceptors.findIndex(({ pattern }) => pattern.test(`${request.method} ${request.url.pathname}`));
    return index < 0 ? proceed() : interceptors.splice(index, 1)[0].answer(proceed);
  });
  return {
    ...state,
    url,
    base,
    head: push(change),
    push,
    address: { owner: "acme/web", repo: "shop", number: 7 },
    forge: gitlabForge(createClient({ token: TOKEN, isBearer: true, baseUrl: `${url}/api/v4` })),
    addNote: (username, body, rest) => addNote(state, username, body, rest),
    /** The next request that matches "METHOD /path" goes to `answer`, which may call `proceed`. No reply drops the line. */
    interceptOnce: (pattern, answer) => interceptors.push({ pattern, answer }),
  };
}

function mayFetch(project, authorization = "") {
  const credentials = Buffer.from(authorization.replace("Basic ", ""), "base64").toString();
  return [`oauth2:${TOKEN}`, `gitlab-ci-token:${jobTokenOf(project)}`].includes(credentials);
}

/** Throws for a request that does not fit the published parameters. */
function serveApi(routes, { method, url, headers, body }) {
  if (headers.authorization !== `Bearer ${TOKEN}`) return refusal(401, "401 Unauthorized");
  for (const [route, schema] of Object.entries(PARAMETERS)) {
    const pattern = route.replace(" ", " /api/v4").replace(/:(\w+)/g, "(?<$1>[^/]+)");
    const match = new RegExp(`^${pattern}$`).exec(`${method} ${url.pathname}`);
    if (!match) continue;
    const named = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
    const { id = PATH, iid = "7", ...inPath } = Object.fromEntries(named);
    if (id !== PATH || iid !== "7") return refusal(404, "404 Not found");
    const query = [...url.searchParams].map(([name, value]) =>
      name.endsWith("[]") ? [name.slice(0, -2), url.searchParams.getAll(name)] : [name, value],
    );
    const parameters = schema.parse({ ...Object.fromEntries(query), ...(body.length > 0 && JSON.parse(body)) });
    return routes[route]({ ...parameters, ...inPath, username: "bot" });
  }
  throw new Error("unknown route");
}
