import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";

const SHELLS = ["action", "app", "mcp", "cli"];
/** A layer may import itself and those before it. */
const LAYERS =
  `collections shipped-files cache-files visible errors network config repo text syntax languages files search history workspace resolve names
  change rules hints checks graph rank providers leads analysis select report render engine fix tools index review evaluation pull forges replay`
    .split(/\s+/)
    .concat(SHELLS);

const layerOf = (path) => path.replace(/\/.*|\.ts$/g, "");

const sources = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((native) => {
    const path = native.replaceAll("\\", "/");
    const text = readFileSync(`src/${path}`, "utf8");
    // Imports come from the source, where type imports still show; the rest from code without its comments.
    const statements = /^(?:import|export)\b[^;"]*?\bfrom "([^"]+)"|^import "([^"]+)"|\bimport\("([^"]+)"\)/gm;
    const imports = [...text.matchAll(statements)].map((match) => match[1] ?? match[2] ?? match[3]);
    const { code } = transformSync(text, { loader: "ts", minifyWhitespace: true });
    return { path, layer: layerOf(path), imports, code };
  });

const layersWhere = (holds) => [...new Set(sources.filter(holds).map(({ layer }) => layer))];

test("every file belongs to a layer", () => {
  expect(layersWhere(({ layer }) => !LAYERS.includes(layer))).toEqual([]);
});

test("imports point only up the list", () => {
  const downward = sources.flatMap(({ path, layer, imports }) =>
    imports
      .filter((specifier) => specifier.startsWith("."))
      .map((specifier) => posix.join(posix.dirname(path), specifier))
      .filter((target) => target !== "../package.json")
      .filter((target) => !LAYERS.slice(0, LAYERS.indexOf(layer) + 1).includes(layerOf(target)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(downward).toEqual([]);
});

test("no file imports itself through others, even for a type", () => {
  const targets = new Map(
    sources.map(({ path, imports }) => [
      path,
      imports
        .filter((specifier) => specifier.startsWith("."))
        .map((specifier) => posix.join(posix.dirname(path), specifier)),
    ]),
  );
  const isInCircle = (path) => {
    const reached = new Set(targets.get(path));
    for (const next of reached) for (const target of targets.get(next) ?? []) reached.add(target);
    return reached.has(path);
  };
  expect([...targets.keys()].filter(isInCircle)).toEqual([]);
});

test("only repo/ starts processes, and so runs git, but for the app's own jobs", () => {
  const startsProcesses = ({ imports }) => imports.some((name) => name.endsWith("child_process"));
  expect(layersWhere((source) => startsProcesses(source) && source.path !== "app/job-process.ts")).toEqual(["repo"]);
});

test("only syntax/ imports tree-sitter", () => {
  expect(layersWhere(({ imports }) => imports.some((name) => /^[^.]*tree-sitter/.test(name)))).toEqual(["syntax"]);
});

const outsideShells = (pattern) =>
  sources.filter(({ layer, code }) => !SHELLS.includes(layer) && pattern.test(code)).map(({ path }) => path);

test("only the checks and their rules read what a language tells checks", () => {
  expect(layersWhere(({ code }) => /language\??\.checks\b/.test(code))).toEqual(["checks", "rules"]);
});

test("only the shells print or exit", () => {
  expect(outsideShells(/\bconsole\.\w+\(|\bprocess\.(stdout|stderr|exit|abort)|"@actions\/core"/)).toEqual([]);
});

test("only the shells read the environment, except to hand it on to git", () => {
  expect(outsideShells(/\bprocess\.(env|argv)\b/).filter((path) => layerOf(path) !== "repo")).toEqual([]);
});
