// Reads package.json and tsconfig.json, whatever state they are in.

import { parse } from "jsonc-parser";
import { isPlainObject } from "../../collections.ts";
import type { ProjectView } from "../language.ts";

const MAX_DEPTH = 20;

export type Manifest = Record<string, unknown>;

/** Reads JSON as tools accept it, with comments and trailing commas. What is missing or broken is empty. */
export function readManifest(project: ProjectView, path: string): Manifest {
  try {
    return asManifest(parse(project.text(path) ?? "", [], { allowTrailingComma: true }));
  } catch {
    return {};
  }
}

export function asManifest(value: unknown): Manifest {
  return isPlainObject(value) ? value : {};
}

/** Every string in a value, however it is nested in lists and conditions. */
export function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return [];
  return Object.values(value).flatMap((inner) => stringsIn(inner, depth + 1));
}

/** Looks a specifier up in a table whose keys may hold one `*`. An exact key wins, then the longest prefix. */
export function matchPatterns(table: Manifest, specifier: string): string[] {
  if (Object.hasOwn(table, specifier)) return stringsIn(table[specifier]);
  const matches = Object.keys(table).flatMap((key) => {
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
    return { key, prefix, middle: specifier.slice(prefix.length, specifier.length - suffix.length) };
  });
  const best = matches.sort((a, b) => b.prefix.length - a.prefix.length)[0];
  return best ? stringsIn(table[best.key]).map((target) => target.split("*").join(best.middle)) : [];
}
