import { spawnSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { createProbot, signIn } from "../src/app/authentication.ts";
import { createClient } from "../src/forges/client.ts";
import { CLI } from "./cli/run-cli.ts";
import { answerOf, reviewBy, SAYS } from "./review/model-server.ts";
import { ok } from "./support/github/replies.ts";
import { listen } from "./support/github/server.ts";
import { importRepository } from "./support/imported.ts";
import { scratchDir } from "./support/repository.ts";

/** Tunnels to loopback ports, whatever the host's name, or answers with `refusal`. */
async function startProxy(refusal) {
  const tunnels = [];
  const server = createServer().on("connect", ({ url, headers }, socket) => {
    tunnels.push({ to: url, login: headers["proxy-authorization"] });
    if (refusal) return socket.end(`HTTP/1.1 ${refusal}\r\n\r\n`);
    const target = connect(Number(url.split(":")[1]), "127.0.0.1");
    for (const end of [socket, target]) onTestFinished(() => void end.on("error", () => {}).destroy());
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(target).pipe(socket);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { tunnels, url: `http://127.0.0.1:${server.address().port}` };
}

function setProxies(variables) {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

const { privateKey } = generateKeyPairSync("rsa", {
  modulusLength: 2048,
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
});
const api = () => listen(async () => ok({ token: "done" }));
const model = async (PROVIDER) => (await reviewBy(() => SAYS[PROVIDER](answerOf()), { PROVIDER })).status;
const CLIENTS = {
  GitHub: async () => (await createClient({ baseUrl: await api() }).rest.meta.root()).data.token,
  "the app's sign-in": async () =>
    (await signIn(await createProbot({ appId: 1, privateKey, apiUrl: await api() }), undefined, { installation: 1 }))
      .token,
  OpenAI: () => model("openai"),
  Anthropic: () => model("anthropic"),
};

test.each(Object.entries(CLIENTS))("%s goes by the proxy variables, in either case", async (_, ask) => {
  const { url, tunnels } = await startProxy();
  for (const [variables, count] of [
    [{ HTTP_PROXY: url }, 1],
    [{ http_proxy: url, no_proxy: "example.invalid" }, 1],
    [{ HTTP_PROXY: url, NO_PROXY: "example.invalid, 127.0.0.1" }, 0],
    [{ http_proxy: url, no_proxy: "*" }, 0],
    [{ HTTPS_PROXY: url }, 0],
  ]) {
    setProxies(variables);
    expect(await ask()).toBe("done");
    expect(tunnels.splice(0)).toHaveLength(count);
  }
});

test.each(["HTTPS_PROXY", "https_proxy"])("%s gets the login, and its refusal is reported", async (name) => {
  const { url, tunnels } = await startProxy("403 Forbidden");
  setProxies({ [name]: url.replace("//", "//mona:p%40ss@") });
  const { issues } = createClient({ baseUrl: url.replace("http", "https") }).rest;
  await expect(issues.create({ owner: "acme", repo: "shop", title: "Hello" })).rejects.toThrow(/proxy.*403/i);
  expect(tunnels).toEqual([{ to: new URL(url).host, login: `Basic ${btoa("mona:p@ss")}` }]);
});

test("a proxy that is no URL is named, but not quoted", async () => {
  setProxies({ HTTPS_PROXY: "mona:hunter2@127.0.0.1:3128" });
  expect(() => createClient({})).toThrow(/^(?!.*hunter2).*HTTPS_PROXY/);
  expect((await reviewBy(() => SAYS.openai(answerOf()))).error).toMatch(/^(?!.*hunter2).*HTTPS_PROXY/);
});

test("neither the library nor `diffhalo diff` loads the HTTP client, which would set a global dispatcher", () => {
  const [library, cli] = [join(CLI, "../index.js"), CLI].map((path) => JSON.stringify(pathToFileURL(path)));
  const repo = importRepository({ "a.txt": "old\n" }, { "a.txt": "new\n" }).dir;
  const script = join(scratchDir(), "host.mjs");
  writeFileSync(
    script,
    `process.on("exit", () => console.error(Object.getOwnPropertySymbols(globalThis)));
    await (await import(${library})).diffContext({ repo: ${JSON.stringify(repo)}, range: "HEAD^!" });
    await import(${cli});`,
  );
  const args = [script, "diff", "HEAD^!", "--repo", repo, "--no-cache"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stdout).toContain("+new");
  expect(stderr).toContain("Symbol(");
  expect(stderr).not.toContain("undici");
});
