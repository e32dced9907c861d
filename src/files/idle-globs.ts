// Warns of each glob of `ignore` or `rules` that matches no file, and names the slip whose repair would make it match.

import { quoted } from "../config/fields.ts";
import type { Options } from "../config/options.ts";
import { plural } from "../text/wording.ts";
import { pathMatcher } from "./globs.ts";

const MOST_NAMED = 10;

interface Slip {
  sign: RegExp;
  advice: string;
  /** The items that were meant. */
  repair(item: string): string[];
}

const rewritten = (sign: RegExp, by: string, advice: string): Slip => ({
  sign,
  advice,
  repair: (item) => [item.replace(new RegExp(sign, "g"), by)],
});

const SLIPS: Slip[] = [
  rewritten(/^-\s*/, "", "An item of a YAML list needs a line of its own and a space after its dash"),
  rewritten(/\\+(?![[\](){}])/, "/", 'Folders are separated by "/" on every system'),
  rewritten(/^[["'`]+|["'`\]]+$/, "", "Its quotes or brackets are taken as part of the name"),
  {
    sign: /[\s;|]/,
    advice: "Only commas and new lines separate items",
    repair: (item) => item.split(/[\s;|]+/).filter((part) => /[^-]/.test(part)),
  },
  {
    sign: /^\^|\$$|\.[*+]|\\\./,
    advice: "Items are globs, not regular expressions",
    repair: (item) => [item.replace(/^\^|\$$|\\/g, "").replace(/\.[*+]/g, "*")],
  },
  rewritten(/^\.(?=\w+$)/, "*.", 'A file ending needs a "*" before it'),
  rewritten(/^(?:\.{0,2}\/)*(?=[^*].*\/)/, "**/", "A path with a slash starts at the repository's root"),
];

/** `paths` are all the files of the repository, ignored or not. */
export function idleGlobWarnings(items: string[], paths: string[]): string[] {
  const idle = items.filter((item) => !paths.some(pathMatcher([item])));
  const named = idle
    .slice(0, MOST_NAMED)
    .map((item) => `ignore: ${quoted(item)} matches no file. ${adviceFor(item, paths)}`);
  const rest = idle.length - named.length;
  return rest > 0 ? [...named, `ignore: no file matches ${plural(rest, "more item")}.`] : named;
}

export function idleRuleWarnings(rules: Options["rules"], paths: string[]): string[] {
  const idle = rules.flatMap((rule, index) =>
    (["if", "then"] as const).flatMap((key) =>
      rule[key].filter((glob) => !paths.some(pathMatcher([glob]))).map((glob) => ({ index, key, glob })),
    ),
  );
  return idle.slice(0, MOST_NAMED).map(({ index, key, glob }) => idleRuleText(index, key, glob, paths));
}

export function idleRuleText(index: number, key: string, glob: string, paths: string[]): string {
  return `Rule ${index + 1} of the config has ${key}: ${quoted(glob)}, which matches no file. ${adviceFor(glob, paths)}`;
}

function adviceFor(item: string, paths: string[]): string {
  if (item.startsWith("!")) return '"!" does not negate.';
  for (const { sign, advice, repair } of SLIPS) {
    const meant = sign.test(item) ? repair(item) : [];
    if (paths.some(pathMatcher(meant))) return `${advice}: did you mean ${meant.map(quoted).join(", ")}?`;
  }
  const matchesInLowerCase = pathMatcher([item.toLowerCase()]);
  const other = paths.find((path) => matchesInLowerCase(path.toLowerCase()));
  if (other) return `Upper and lower case differ, as in ${quoted(other)}.`;
  // Two slips at once, or a slip in an item whose files do not exist yet.
  const likely = SLIPS.slice(0, -2).find(({ sign }) => sign.test(item));
  return likely ? `${likely.advice}.` : "Check its spelling, or remove it.";
}
