import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Reference } from "../../src/syntax/facts.ts";
import { linesFrom } from "../../src/text/lines.ts";
import { wholeWord } from "../../src/text/words.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";
import type { Site } from "./checker.ts";

export interface Sampled extends Site {
  reference: Reference;
}

const FILES = 80;
/** So that a few huge test files do not make up the sample. */
const MOST_PER_FILE = 150;
const CALLS = 800;
/** More, as most of these are locals. */
const OTHERS = 1600;

/** References drawn before any is resolved, in order of path. */
export function sampleReferences(newProject: () => Workspace, paths: string[], seed: number): Sampled[] {
  const random = xoroshiro128plus(seed);
  const draw = <T>(items: T[], count: number) =>
    items
      .map((item) => ({ item, key: uniformInt(random, 0, 2 ** 30) }))
      .sort((a, b) => a.key - b.key)
      .slice(0, count)
      .map(({ item }) => item);
  const pool = draw(paths, FILES).flatMap((path) => draw(referencesIn(newProject(), path), MOST_PER_FILE));
  const calls = pool.filter(({ reference }) => reference.usage === "call");
  const others = pool.filter(({ reference }) => reference.usage !== "call");
  const chosen = new Set([...draw(calls, CALLS), ...draw(others, OTHERS)]);
  return pool.filter((site) => chosen.has(site));
}

/** Facts hold no columns, so a name that its line spells twice cannot be pointed at. */
function referencesIn(workspace: Workspace, path: string): Sampled[] {
  const file = workspace.open(path);
  if (!file) return [];
  const lines = linesFrom(1, file.lines.length);
  file.reveal(lines);
  return lines.flatMap((line) =>
    file.referencesOn(line).flatMap((reference) => {
      const { name } = reference;
      const [first, second] = file.line(line).matchAll(new RegExp(wholeWord(name), "g"));
      return first && !second ? { path, line, column: first.index, name, reference } : [];
    }),
  );
}
