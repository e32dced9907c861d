// Words a hint, for a reader who has the place that it points at in view.

import type { Concern } from "../change/concern.ts";
import type { Hint } from "../hints/hint.ts";
import { clip } from "../text/wording.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";

const MAX_NAME = 60;
const NAMED_SIBLINGS = 2;

type NameOf = (symbol: CodeSymbol | undefined) => string;

/** `mask` hides credentials. It runs before a name is cut short, since half of one no longer looks like one. */
export function wordHint(hint: Hint, nameOf: NameOf, mask: (text: string) => string): string {
  const { kind, from, path, symbol, concern, measures } = hint;
  const [name = "", ...others] = (hint.names ?? []).map((text) => clip(mask(text), MAX_NAME));
  const cause = from.file.path === path ? `line ${from.line}` : `${from.file.path}:${from.line}`;
  switch (kind) {
    case "twin":
      return `resembles the old code at ${cause}`;
    case "leftover": {
      // A common word is sought with the word before it, which its successor keeps.
      const kept = measures.isString || measures.isRespelt ? "" : name.replace(/[\w$]+$/, "");
      return `still has ${quoted(name)}, which ${cause} ${others[0] ? `changes to ${quoted(kept + others[0])}` : "drops"}`;
    }
    case "sibling":
      return `has ${others.slice(0, NAMED_SIBLINGS).join(" and ")}, but not ${name}, which ${cause} adds`;
    case "caller":
      return `${measures.isCall ? "calls" : measures.isOverride ? "overrides" : "uses"} ${nameOf(symbol)}${wordConcern(concern)}`;
    case "gap":
      return symbol ? `does not take the arguments that ${cause} passes` : `has no ${name}, which ${cause} uses`;
    case "reached":
      return `${(measures.calls ?? 0) > 1 ? `reached through ${nameOf(symbol)} from` : "used near"} ${cause}`;
  }
}

/** Plain words would run into the sentence. */
function quoted(text: string): string {
  return /^[a-z]+$| /i.test(text) && !/[a-z][A-Z]/.test(text) ? `"${text}"` : text;
}

/** Goes on from "calls f". */
export function wordConcern({ because, parameter }: Partial<Concern> = {}): string {
  const endings = {
    omits: ` without ${parameter}`,
    passes: ` with ${parameter}`,
    "leaves-unset": ` with ${parameter} unset`,
    "uses-result": " for its result",
    catches: " and catches its errors",
  };
  return because ? endings[because] : "";
}
