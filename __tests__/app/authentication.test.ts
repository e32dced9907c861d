import { once } from "node:events";
import { createServer } from "node:net";
import { createEmulator } from "emulate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PRIVATE_KEY } from "../../bench/load-app.ts";
import { createProbot, signIn } from "../../src/app/authentication.ts";
import { createClient } from "../../src/forges/client.ts";

// Unlike our own fake, emulate verifies the signature of the app's JWT.
let emulator;
let job;
beforeAll(async () => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const permissions = { contents: "read", issues: "write", pull_requests: "write" };
  const installations = [{ installation_id: 100, account: "acme", repository_selection: "all" }];
  const github = {
    users: [{ login: "acme" }],
    repos: [{ owner: "acme", name: "shop" }],
    apps: [{ app_id: 1, slug: "halo", name: "Halo", permissions, installations }],
  };
  emulator = await createEmulator({ service: "github", port, baseUrl: `http://127.0.0.1:${port}`, seed: { github } });
  const { data } = await createClient({ baseUrl: emulator.url }).rest.repos.get({ owner: "acme", repo: "shop" });
  job = { installation: 100, repository: data.id };
});
afterAll(() => emulator.close());

const signInWith = async (privateKey) =>
  signIn(await createProbot({ appId: 1, privateKey, apiUrl: emulator.url }), emulator.url, job);

test("the app's key earns a token that writes as its bot", async () => {
  const { issues } = (await signInWith(emulator.generatedSecrets[0].value)).github.rest;
  const { data } = await issues.create({ owner: "acme", repo: "shop", title: "Hello" });
  expect(data.user.login).toBe("halo[bot]");
});

test("another key is refused, and the message names the settings", async () => {
  await expect(signInWith(PRIVATE_KEY)).rejects.toThrow(/APP_ID and private key \(HTTP 401\)/);
});
