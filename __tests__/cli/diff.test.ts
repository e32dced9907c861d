import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";
import { CLI, createShop, LAST_COMMIT, runCli } from "./run-cli.ts";

const shop = createShop();
const diff = (args = [], options = {}) => callCli(["diff", LAST_COMMIT, "--repo", shop.dir, ...args], options);
const resultOf = async (args = [], options = {}) =>
  JSON.parse((await diff(["--format", "json", ...args], options)).stdout);
const bundledDiff = (args, options) => runCli(["diff", LAST_COMMIT, "--repo", shop.dir, ...args], options);
const pathsOf = ({ fragments }) => fragments.map(({ path }) => path);

describe("output", () => {
  test("is Markdown on stdout, with the change and its caller, and nothing on stderr", () => {
    const { status, stdout, stderr } = bundledDiff([]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout).toContain("return net * 1.21;");
    expect(stdout).toContain("return withTax(sum);");
  });

  test("as JSON follows the published schema, which allows added fields, and YAML says the same", async () => {
    const validate = new Ajv2020({ strictTuples: false }).compile(
      JSON.parse(readFileSync("schemas/context.schema.json", "utf8")),
    );
    const result = await resultOf();
    validate({ ...result, addedLater: true });
    expect(validate.errors).toBeNull();
    expect(validate({ ...result, tokens: "many" })).toBe(false);
    expect(parse((await diff(["--format", "yaml"])).stdout)).toEqual(result);
  });

  test.each([
    ["out.JSON", [], /^\{\n/],
    ["out.yml", [], /^schemaVersion: 1\n/],
    ["out.json", ["--format", "yaml"], /^schemaVersion: 1\n/],
  ])("goes to %s %j in the right format", async (name, flags, start) => {
    const cwd = scratchDir();
    expect(await diff(["-o", name, ...flags], { cwd })).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(readFileSync(join(cwd, name), "utf8")).toMatch(start);
  });

  test("into a closed pipe is no failure", async () => {
    const child = spawn(process.execPath, [CLI, "diff", LAST_COMMIT, "--no-cache"], { cwd: shop.dir });
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  });

  test("--verbose adds each stage's time, on stderr only", async () => {
    const { stdout, stderr } = await diff(["--verbose", "--format", "json"]);
    expect(stderr).toMatch(/^(\S.* \d+ ms\n){4,}total +\d+ ms\n$/);
    expect(JSON.parse(stdout).schemaVersion).toBe(1);
  });
});

test("an empty diff is a result", async () => {
  const { status, stdout } = await callCli(["diff", "HEAD..HEAD", "--format", "json"], { cwd: shop.dir });
  expect(status).toBe(0);
  expect(JSON.parse(stdout).fragments).toEqual([]);
});

test("with no range, from a subfolder, it shows uncommitted work", async () => {
  const { dir, write } = createShop();
  write({ "src/tip.ts": "export const tip = 2;\n" });
  const result = JSON.parse((await callCli(["diff", "--format", "json"], { cwd: join(dir, "src") })).stdout);
  expect(result.head).toBeNull();
  expect(pathsOf(result)).toContain("src/tip.ts");
});

describe("options", () => {
  const configured = createShop();
  configured.write({ ".github/diffhalo.yml": "budget: 900\nignore: src/cart.ts\n", "other.yml": "budget: 700\n" });
  const run = (...args) => resultOf(["--repo", configured.dir, ...args], { cwd: configured.dir });

  test("from flags are laid over the repository's file", async () => {
    const result = await run("--budget", "2k");
    expect(result.budget).toBe(2000);
    expect(pathsOf(result)).not.toContain("src/cart.ts");
  });

  test("from --config replace the repository's file", async () => {
    const result = await run("--config", "other.yml");
    expect(result.budget).toBe(700);
    expect(pathsOf(result)).toContain("src/cart.ts");
  });

  test("--ignore may be repeated", async () => {
    expect(pathsOf(await resultOf(["--ignore", "src/{cart,x}.ts", "--ignore", "docs/**"]))).toEqual(["src/price.ts"]);
  });

  test("credentials are masked unless --no-redact is given", async () => {
    const token = `ghp${"_"}${"a1B2".repeat(9)}`;
    const leaky = createShop();
    leaky.commit({ "src/auth.ts": `export const login = "${token}";\n` });
    expect((await diff(["--repo", leaky.dir])).stdout).toContain('login = "[redacted]"');
    expect((await diff(["--repo", leaky.dir, "--no-redact"])).stdout).toContain(token);
  });
});

test("the cache is in the user's folder, in --cache-dir or nowhere, and never changes the result", () => {
  const home = scratchDir();
  const chosen = join(scratchDir(), "cache");
  const uncached = bundledDiff(["--no-cache"], { home });
  expect(bundledDiff(["--cache-dir", chosen], { home })).toEqual(uncached);
  expect([existsSync(chosen), readdirSync(home)]).toEqual([true, []]);
  expect(bundledDiff([], { home })).toEqual(uncached);
  expect(readdirSync(home)).not.toEqual([]);
});

describe("graph", () => {
  test("prints JSON that links the change to its caller", async () => {
    const { stdout } = await callCli(["graph", LAST_COMMIT], { cwd: shop.dir });
    expect(JSON.stringify(JSON.parse(stdout))).toMatch(/src\/cart\.ts/);
    expect(stdout).toContain('"call"');
  });

  test("writes Mermaid to a .mmd file", async () => {
    const path = join(scratchDir(), "halo.mmd");
    await callCli(["graph", LAST_COMMIT, "-o", path], { cwd: shop.dir });
    expect(readFileSync(path, "utf8")).toMatch(/^(flowchart|graph) [\s\S]*withTax/);
  });
});
