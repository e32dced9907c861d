import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { pushTo, startApp, until } from "../../bench/load-app.ts";
import { npm } from "../../scripts/npm.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { runAction } from "../support/github/runner.ts";
import { priceChange, SHOP, TALKATIVE_SHOP } from "../support/github/shop.ts";
import { IS_WINDOWS } from "../support/platform.ts";
import { freePorts, startRedis } from "../support/redis.ts";
import { createRepository, scratchDir } from "../support/repository.ts";

const INSTALL_MS = 600_000;
const HAS_REDIS = !spawnSync("redis-server", ["--version"]).error;
const CALL = '"Pay " + totalPrice(amount)';
const CONSUMER = `
  import { type Context, DiffhaloError, diffContext, format } from "diffhalo";

  const context: Context = await diffContext({ repo: ".", range: "HEAD^!", options: { budget: 2000 } });
  // @ts-expect-error: the declarations are not all \`any\`.
  const _: string = context.result.tokens;
  const refusal = await diffContext({ repo: ".", range: "nowhere..HEAD" }).catch((error: unknown) => error);
  console.log(refusal instanceof DiffhaloError && refusal.code, await format(context, "markdown"));
`;

const shop = createRepository(SHOP, priceChange());
const source = copyOfCheckout();
const home = scratchDir();
const connectionsFile = join(home, "connections");
const watched = {
  NODE_OPTIONS: `--require ${JSON.stringify(resolve("__tests__/install/watch-network.cjs"))}`,
  DIFFHALO_TEST_CONNECTIONS: connectionsFile,
};
const env = { PATH: process.env.PATH, HOME: home, LOCALAPPDATA: home, ...watched };
const connections = () => [...new Set(readFileSync(connectionsFile, "utf8").match(/.+/g))];
beforeEach(() => writeFileSync(connectionsFile, ""));

/** The working tree as one commit, with no node_modules for anything to fall back on. */
function copyOfCheckout() {
  const repo = createRepository();
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const path of listed.toString().split("\0").filter(existsSync)) cpSync(path, join(repo.dir, path));
  repo.commit();
  return repo.dir;
}

function packed() {
  const dir = scratchDir();
  return join(dir, npm(["pack", "--loglevel=error", "--pack-destination", dir], source).trim());
}

/** The app in `root` is healthy, comments on a signed webhook and stops cleanly. Gives the fake GitHub's address. */
async function expectToServe(root, queue, settings = {}) {
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const app = await startApp(join(root, "dist/cli.js"), scratchDir(), github.url, { ...watched, ...settings });
  onTestFinished(() => app.stop("SIGKILL"));
  expect(app.logged("listening")).toMatchObject([{ queue }]);
  expect((await fetch(`${app.url}/healthz`)).status).toBe(200);
  expect(await app.deliver("pull_request", pushTo(7))).toBe(200);
  expect(await until(() => app.logged("job ended")[0])).toMatchObject({ verdict: "done" });
  expect(await app.stop()).toBe(IS_WINDOWS ? null : 0);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(CALL) }]);
  return new URL(github.url).host;
}

describe.each([
  ["a tarball", packed],
  ["a git URL", () => `git+${pathToFileURL(source)}`],
])("installed from %s", (_, spec) => {
  const project = join(scratchDir(), "my project");
  const installed = join(project, "node_modules/diffhalo");
  const bin = join(project, "node_modules/.bin", IS_WINDOWS ? "diffhalo.cmd" : "diffhalo");
  const run = (program, args, shell = false) =>
    execFileSync(program, args, { cwd: shop.dir, env, shell, encoding: "utf8", stdio: "pipe" });
  const cli = (...args) => run(IS_WINDOWS ? `"${bin}"` : bin, args, IS_WINDOWS);

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{"private":true,"type":"module"}');
    // With no registry and an empty cache. A `prepare` or `build` script would make npm fetch the development tools.
    const alone = ["--offline", "--cache", scratchDir(), "--engine-strict"];
    npm(["install", ...alone, "--no-audit", "--no-fund", "--loglevel=error", spec()], project);
  }, INSTALL_MS);

  test("the package has every file of the bundle and the grammars, and brings no other package", () => {
    const list = (...path) => readdirSync(join(...path), { recursive: true }).sort();
    for (const dir of ["data", "dist", "grammars", "schemas"]) expect(list(installed, dir)).toEqual(list(source, dir));
    const { packages } = JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8"));
    expect(Object.keys(packages)).toEqual(["", "node_modules/diffhalo"]);
  });

  test("the docs that its messages name are there", () => {
    const pages = readFileSync("src/errors.ts", "utf8").match(/docs\/\w+\.md/g);
    expect(pages.filter((page) => !existsSync(join(installed, page)))).toEqual([]);
  });

  test("the bin answers in each format", () => {
    const diff = (format) => cli("diff", "HEAD~1..HEAD", "--format", format);
    expect(cli("--version").trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
    expect(diff("markdown")).toContain(CALL);
    const caller = expect.objectContaining({ path: "src/checkout.ts", role: "caller" });
    expect(JSON.parse(diff("json")).fragments).toContainEqual(caller);
    for (const format of ["yaml", "html"]) expect(diff(format)).toContain("src/checkout.ts");
    expect(connections()).toEqual([]);
  });

  test("a program compiles against the library, and runs", () => {
    writeFileSync(join(project, "use.ts"), CONSUMER);
    const tsc = [resolve("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022"];
    execFileSync(process.execPath, [...tsc, "use.ts"], { cwd: project, stdio: "inherit" });
    const output = run(process.execPath, [join(project, "use.js")]);
    expect(output).toMatch(/^unknown-ref /);
    expect(output).toContain(CALL);
    expect(connections()).toEqual([]);
  });

  test("the MCP server answers each tool", async () => {
    const client = new Client({ name: "check", version: "0" });
    await client.connect(new StdioClientTransport({ command: bin, args: ["mcp"], cwd: shop.dir, env }));
    const calls = {
      diff_context: { range: "HEAD^!" },
      task_context: { task: "checkout asks for the wrong amount" },
      expand_symbol: { symbol: "totalPrice" },
    };
    try {
      for (const [name, input] of Object.entries(calls))
        expect((await client.callTool({ name, arguments: input })).content[0].text).toContain(CALL);
    } finally {
      await client.close();
    }
    expect(connections()).toEqual([]);
  });

  test("the app serves from its own queue", async () => {
    const github = await expectToServe(installed, "in-process");
    expect(connections()).toEqual([github]);
  });

  test.skipIf(!HAS_REDIS)("the app serves from Redis", async () => {
    const [port] = await freePorts(1);
    const redis = startRedis({ port });
    onTestFinished(redis.stop);
    await redis.admin.ping();
    const github = await expectToServe(installed, "redis", { REDIS_URL: redis.url });
    expect(connections()).toEqual([`127.0.0.1:${port}`, github]);
  });
});

test("the app serves from the files that the Dockerfile copies", async () => {
  const image = scratchDir();
  for (const [, from, to] of readFileSync("Dockerfile", "utf8").matchAll(/^COPY (\S+) (\S+)/gm))
    cpSync(join(source, from), join(image, to), { recursive: true });
  await expectToServe(image, "in-process");
});

test("the Action runs from a checkout with nothing installed", async () => {
  process.env.DIFFHALO_TEST_DIST = join(source, "dist");
  const github = await startGitHub(TALKATIVE_SHOP, priceChange());
  const run = await runAction(github, { env: watched });
  expect(run).toMatchObject({ status: 0, commands: [] });
  expect(run.artifacts["diffhalo-context"]["context.md"]).toContain(CALL);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(CALL) }]);
});
