// Sets up repositories and pull requests on the real Gitea, as its users would.

import { randomUUID } from "node:crypto";
import { vi } from "vitest";
import { createClient } from "../../src/forges/client.ts";
import { giteaForge } from "../../src/forges/gitea/forge.ts";
import { createRepository } from "../support/repository.ts";

/** Olive owns each repository, Wren and the bot may write, and Mona may only read. None is an admin of the server. */
export const { url: GITEA, tokens: TOKENS } = JSON.parse(process.env.DIFFHALO_TEST_GITEA);

const clientOf = (login) => createClient({ token: TOKENS[login], baseUrl: `${GITEA}/api/v1` });
export const forgeOf = (login) => giteaForge(clientOf(login));
export const api = async (login, route, data) => (await clientOf(login).request(route, data && { data })).data;

/** Gitea hears of a push through a queue. */
export const eventually = (attempt) => vi.waitFor(attempt, { timeout: 30_000, interval: 100 });

/** Puts Mona in a new team, which has this access to all of the organisation's repositories. */
export async function addTeam(organisation, access) {
  const units_map = { "repo.code": access, "repo.pulls": access };
  const team = { name: `${access}-team`, permission: "read", units_map, includes_all_repositories: true };
  const { id } = await api("olive", `POST /orgs/${organisation}/teams`, team);
  await api("olive", `PUT /teams/${id}/members/mona`);
  return id;
}

/** A repository with `files` on `main`. Any `owner` but Olive is a new organisation of hers. */
export async function startProject(files, { owner = "olive", isPrivate = false } = {}) {
  if (owner !== "olive") await api("olive", "POST /orgs", { username: owner });
  const repo = randomUUID().slice(0, 8);
  const path = `/repos/${owner}/${repo}`;
  const home = owner === "olive" ? "/user" : `/orgs/${owner}`;
  await api("olive", `POST ${home}/repos`, { name: repo, default_branch: "main", private: isPrivate });
  for (const [login, permission] of Object.entries({ bot: "write", wren: "write", mona: "read" }))
    await api("olive", `PUT ${path}/collaborators/${login}`, { permission });

  const { git, commit } = createRepository();
  const send = (refs, login = "wren", to = owner) =>
    git("push", "--quiet", "--force", `${GITEA.replace("//", `//${login}:${TOKENS[login]}@`)}/${to}/${repo}`, ...refs);
  const base = commit(files);
  send(["main"]);

  /** Mona's comes from her fork. */
  async function openPull(change, login = "wren") {
    const from = login === "mona" ? login : owner;
    if (from !== owner) await eventually(() => api(login, `POST ${path}/forks`, {}));
    git("checkout", "--quiet", "-b", login, base);
    const push = (more) => {
      const head = commit(more);
      send([login], login, from);
      return head;
    };
    const head = push(change);
    const proposal = { title: "Mend the dates", base: "main", head: from === owner ? login : `${from}:${login}` };
    const { number } = await eventually(() => api(login, `POST ${path}/pulls`, proposal));
    const say = async (who, body) => (await api(who, `POST ${path}/issues/${number}/comments`, { body })).id;
    return { address: { owner, repo, number }, head, push, say };
  }
  return { path, base, git, commit, send, openPull };
}
