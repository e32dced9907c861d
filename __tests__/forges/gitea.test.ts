// What a real Gitea on loopback cannot show. The rest is in ../gitea.

import { expect, onTestFinished, test, vi } from "vitest";
import { currentRunner } from "../../src/action/runner.ts";
import { createClient } from "../../src/forges/client.ts";
import { giteaForge } from "../../src/forges/gitea/forge.ts";
import { listen } from "../support/github/server.ts";

test("git goes to the API's host, and links go to the public one", async () => {
  const page = "https://public.invalid/a/b";
  const base = { repo: { clone_url: `${page}.git`, html_url: page } };
  const url = await listen(async () => ({ status: 200, body: { base, head: {} } }));
  const forge = giteaForge(createClient({ token: "t", baseUrl: `${url}/git/api/v1/` }));
  expect(await forge.readPull({ owner: "a", repo: "b", number: 1 })).toMatchObject({
    cloneUrl: `${url}/git/a/b.git`,
    repositoryUrl: page,
  });
});

test("a runner that does not name its forge is known by its API", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const forgeAt = (path) => {
    vi.stubEnv("GITHUB_API_URL", `https://forge.invalid${path}`);
    return currentRunner().forgeName;
  };
  expect(["/api/v1", "/api/v3", ""].map(forgeAt)).toEqual(["Gitea", "GitHub", "GitHub"]);
});
