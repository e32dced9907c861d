// Words what a change does to a signature, as a phrase that follows its name.

import type { Effect, EffectKind } from "../change/effects.ts";
import { groupBy } from "../collections.ts";
import { firstFew } from "../text/wording.ts";

const MOST = { phrases: 2, names: 3 };

const theParameter = (names: string[]) => (names.length > 1 ? "the parameters" : "the parameter");

/** Those that matter most to callers come first. Each is given the names that it is about, if there are any. */
const PHRASES: Partial<Record<EffectKind, (names: string, all: string[]) => string>> = {
  "parameter-added": (names, all) => `gains ${theParameter(all)} ${names}`,
  "parameter-removed": (names, all) => `loses ${theParameter(all)} ${names}`,
  "parameter-changed": (names, all) => `changes ${theParameter(all)} ${names}`,
  "null-added": (word) => `may now return ${word}`,
  "default-changed": (names) => `has a new default for ${names}`,
  "result-changed": (type, [first]) =>
    first === "async"
      ? "is now async"
      : first === "not async"
        ? "is no longer async"
        : `is now declared to return ${type}`,
};

/** `quote` sets a name off from the words round it. Effects that a caller does not feel are left out. */
export function wordEffects(effects: Effect[], quote: (name: string) => string): string {
  const byKind = groupBy(effects, ({ kind }) => kind as string);
  return Object.entries(PHRASES)
    .filter(([kind]) => byKind.has(kind))
    .slice(0, MOST.phrases)
    .map(([kind, phrase]) => {
      const names = byKind.get(kind)?.flatMap(({ name }) => name ?? []) ?? [];
      return phrase(firstFew(names.map(quote), MOST.names), names);
    })
    .join(" and ");
}
