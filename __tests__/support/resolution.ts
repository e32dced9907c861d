import { expect } from "vitest";
import { languageOf } from "../../src/languages/registry.ts";
import { linksFrom } from "../../src/resolve/links.ts";
import { Resolver } from "../../src/resolve/resolver.ts";
import { loadReader } from "../../src/syntax/parser.ts";
import { openChange } from "../../src/workspace/open.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { plainRequest } from "./context.ts";
import { importRepository } from "./imported.ts";
import { filesOf } from "./repository.ts";

const ANNOTATION = /\s+(?:\/\/|#) (\S+ (?:->|~>|-\/>|overrides) .*)$/;
/** Makes any file long enough to be parsed as an outline. */
const PADDING = "\n".repeat(130);

/**
 * Checks the claims in a fixture's trailing `//` or `#` comments. `;` separates claims, and `:3` is in the same file.
 *
 *     foo -> a.ts:3, :7        resolves to exactly these, as the source states
 *     foo ~> a.ts:3            is guessed to be exactly these, best first
 *     foo -/> b.ts:1           is not linked to this, even as a guess
 *     foo -> nothing           is seen, and linked to nothing
 *     foo overrides a.ts:3     the member declared here overrides that one
 *
 * The claims must hold both when files are parsed whole and when their bodies are parsed on demand.
 */
export async function check(fixture) {
  const { files, claims } = readFixture(fixture);
  expect(claims).not.toEqual([]);
  const padded = Object.entries(files).map(([path, text]) => [path, languageOf(path) ? text + PADDING : text]);
  // Both ranges start at an empty commit, so that no name can resolve through an earlier version.
  const repository = importRepository({}, files, Object.fromEntries(padded));
  const reader = await loadReader();

  const wrong = [];
  for (const [mode, range] of Object.entries({ whole: "HEAD~2..HEAD~1", outline: "HEAD~2..HEAD" })) {
    const { workspace } = await openChange(plainRequest(repository.dir, range));
    for (const claim of claims) {
      // A project of its own, so that no claim leans on a body that an earlier one had parsed.
      const targets = targetsOf(claim, new Workspace(workspace, workspace.index, reader));
      if (targets && holds(claim, targets)) continue;
      wrong.push(`${claim.path}:${claim.line} (${mode}): ${claim.text}, but found ${describe(targets)}`);
    }
  }
  expect(wrong).toEqual([]);
}

/** The comments are cut off, because the name scan would count their words. */
function readFixture(fixture) {
  const files = {};
  const claims = [];
  for (const [path, source] of Object.entries(filesOf(fixture))) {
    const lines = source.split("\n");
    files[path] = lines.map((line) => line.replace(ANNOTATION, "")).join("\n");
    for (const [index, line] of lines.entries()) {
      for (const text of ANNOTATION.exec(line)?.[1].split(/;\s*/) ?? []) claims.push(readClaim(text, path, index + 1));
    }
  }
  return { files, claims };
}

function readClaim(text, path, line) {
  const [, name, verb, list] = /^(\S+) (->|~>|-\/>|overrides) (nothing|\S*:\d+(?:, \S*:\d+)*)$/.exec(text) ?? [];
  if (!name) throw new Error(`${path}:${line}: cannot read the claim "${text}"`);
  const places = list === "nothing" ? [] : list.split(", ").map((place) => place.replace(/^:/, `${path}:`));
  return { text, path, line, name, verb, places };
}

/** Undefined when the line does not use the name, so that a claim of absence cannot pass by a slip. */
function targetsOf({ path, line, name, verb }, workspace) {
  const resolver = new Resolver(workspace);
  const file = workspace.open(path);
  if (!file) return undefined;
  const links = linksFrom(resolver, file, [line]);
  const target = ({ file, line }, confidence) => ({ place: `${file.path}:${line}`, isGuess: confidence < 1 });
  if (verb === "overrides") {
    if (!file.symbolsNamed(name).some((symbol) => symbol.line === line)) return undefined;
    const overrides = links.filter((link) => link.usage === "override" && link.target.name === name);
    return overrides.map((link) => target(link.target, link.confidence));
  }
  const references = file.referencesOn(line).filter((reference) => reference.name === name);
  if (references.length === 0) return undefined;
  return references
    .flatMap((reference) => resolver.resolve(file, reference))
    .map(({ symbol, confidence }) => target(symbol, confidence));
}

function holds({ verb, places }, targets) {
  const found = [...new Set(targets.map(({ place }) => place))];
  if (verb === "-/>") return !places.some((place) => found.includes(place));
  if (targets.some(({ isGuess }) => isGuess !== (verb === "~>"))) return false;
  return verb === "~>" ? `${found}` === `${places}` : `${found.toSorted()}` === `${places.toSorted()}`;
}

function describe(targets) {
  if (!targets) return "no such name on the line";
  return targets.map(({ place, isGuess }) => (isGuess ? `${place} (a guess)` : place)).join(", ") || "nothing";
}
