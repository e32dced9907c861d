// Words what a change does to a definition, as a phrase that follows its name.

import type { Effect, EffectKind } from "../change/effects.ts";
import { groupBy } from "../collections.ts";
import { firstFew } from "../text/wording.ts";

const MOST = { phrases: 2, names: 3 };

/** Those that matter most to others come first. Each is given the names that it is about, if there are any. */
const PHRASES: Record<Exclude<EffectKind, "body-changed">, (names: string, first?: string) => string> = {
  renamed: (name) => `is renamed to ${name}`,
  moved: () => "has moved",
  removed: () => "is removed",
  "parameter-added": (names) => `gains the parameter ${names}`,
  "parameter-removed": (names) => `loses the parameter ${names}`,
  "parameter-changed": (names) => `changes the parameter ${names}`,
  "null-added": (word) => `may now return ${word}`,
  "default-changed": (names) => `has a new default for ${names}`,
  "case-added": (names) => `gains ${names || "a case"}`,
  "case-removed": (names) => `loses ${names || "a case"}`,
  "member-removed": (names) => `loses ${names}`,
  "member-added": (names) => `gains ${names}`,
  "result-changed": (type, first) =>
    first === "async"
      ? "is now async"
      : first === "not async"
        ? "is no longer async"
        : `is now declared to return ${type}`,
  "throws-changed": (errors) => (errors ? `now throws ${errors}` : "changes its throws clause"),
  "value-changed": () => "has a new value or type",
  "visibility-changed": () => "changes its visibility",
  added: () => "is new",
  "comments-only": () => "changes only in comments or layout",
};
/** These add nothing to any other effect. */
const VAGUE = ["removed", "added"];

/** `quote` sets a name off from the words round it. Empty when only a body changes. */
export function wordEffects(effects: Effect[], quote: (name: string) => string): string {
  const byKind = groupBy(effects, ({ kind }) => kind as string);
  return Object.entries(PHRASES)
    .filter(([kind]) => byKind.has(kind))
    .filter(([kind], turn) => turn === 0 || !VAGUE.includes(kind))
    .slice(0, MOST.phrases)
    .map(([kind, phrase]) => {
      const names = byKind.get(kind)?.flatMap(({ name }) => name ?? []) ?? [];
      return phrase(firstFew(names.map(quote), MOST.names), names[0]);
    })
    .join(" and ");
}
