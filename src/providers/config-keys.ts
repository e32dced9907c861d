// Settings: from a changed key to the code that reads it, and from changed code to the keys that it names.

import { bestFirst } from "../collections.ts";
import { classify, nearestPaths } from "../files/classify.ts";
import { formsOf, isCompound, isTellingKey, isVariableName, keyOn, literalsOn } from "../files/keys.ts";
import { isComment, isImport } from "../languages/line-looks.ts";
import { namesIn, wholeWord } from "../text/words.ts";
import type { LinkSearch, PlaceWithText } from "./link-search.ts";
import { firstOfEach } from "./link-search.ts";
import type { Relation } from "./relation.ts";

const MAX_KEYS = 40;
const MAX_CODE_NAMES = 120;
/** A key in more files than this is vocabulary, not a setting. */
const MOST_FILES = { code: 12, config: 5, forOneWord: 3 };
const SHOWN_FILES = 3;
/** The keys of these files belong to some tool. Only the variables that they set are the project's own. */
const FOR_TOOLS = new RegExp(
  [
    /(^|\/)(\.[\w-]+\/(workflows\/|config\.)|\.(?!env)[^/]+$)/,
    /(^|\/)((package|composer|[jt]sconfig[\w.]*)\.json|(Cargo|pyproject)\.toml|(docker-)?compose[\w.-]*)$|(^|\/)Makefile/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** From each changed key to the code that names it. */
export function readersOfKeys(search: LinkSearch): Relation[] {
  return changedKeys(search).flatMap(([key, from]) => {
    const forms = formsOf(key);
    const rate = namingOf(key, forms);
    const most = isCompound(key) ? MOST_FILES.code : MOST_FILES.forOneWord;
    const paths = search.paths(forms, "code", most, (line) => rate(line) > 0);
    const readers = nearestPaths(paths, from.file.path, 2 * SHOWN_FILES).flatMap((path) => {
      const places = search
        .places(path, forms)
        .filter(({ file, line, text }) => rate(text) > 0 && !file.isTestAt(line));
      // The diff already shows how this file uses the key.
      if (places.some((place) => search.isChanged(place))) return [];
      return bestFirst(places, ({ text }) => rate(text)).slice(0, 1);
    });
    return bestFirst(readers, ({ text }) => rate(text))
      .slice(0, SHOWN_FILES)
      .map(
        (to, rank): Relation => ({
          kind: "reads-key",
          from,
          to,
          name: key,
          confidence: rate(to.text) / (1 + rank / 2),
        }),
      );
  });
}

/** From each changed line of code to the config that sets a key which it names. */
export function keysOfCode(search: LinkSearch): Relation[] {
  return firstOfEach(search.changedLines("code"), MAX_CODE_NAMES, keysNamedOn).flatMap(([name, from]) => {
    const forms = formsOf(name);
    const keyIn = (line: string) => {
      const key = keyOn(line);
      return key && formsOf(key).some((form) => forms.includes(form)) ? key : undefined;
    };
    const most = isCompound(name) ? MOST_FILES.config : MOST_FILES.forOneWord;
    const paths = search.paths(forms, "config", most, (line) => keyIn(line) !== undefined);
    return nearestPaths(paths, from.file.path, SHOWN_FILES).flatMap((path, rank): Relation | [] => {
      const places = search.places(path, forms).filter(({ text }) => isOwnKey(keyIn(text), path));
      const [to] = places;
      if (!to || places.some((place) => search.isChanged(place))) return [];
      const key = keyIn(to.text) ?? name;
      // A key that one file sets over and over is a column of data.
      const doubt = (1 + rank / 2) * Math.max(1, places.length / 3) * (classify(path).isSample ? 2 : 1);
      return {
        kind: "sets-key",
        from,
        to,
        name: key,
        confidence: namingOf(key, [...forms, ...formsOf(key)])(from.text) / doubt,
      };
    });
  });
}

export function changedKeys(search: LinkSearch): [string, PlaceWithText][] {
  return firstOfEach(search.changedLines("config"), MAX_KEYS, ({ file, text }) => {
    const key = keyOn(text);
    return key && isOwnKey(key, file.path) ? [key] : [];
  });
}

function isOwnKey(key: string | undefined, path: string): boolean {
  return key !== undefined && isTellingKey(key) && (isVariableName(key) || !FOR_TOOLS.test(path));
}

function keysNamedOn({ text }: PlaceWithText): string[] {
  if (isImport(text)) return [];
  // A string may wrap a key, as `${app.limit}` and `json:"limit,omitempty"` do.
  const quoted = literalsOn(text).flatMap((literal) =>
    /\s/.test(literal) ? [] : (literal.match(/[A-Za-z_][\w.-]*/g) ?? []),
  );
  return [...quoted, ...namesIn(text).filter(isCompound)].filter(
    (name) => isTellingKey(name) && namingOf(name, [name])(text) > 0,
  );
}

/** How surely a line of code names the key: in quotes, as a variable, or as a member that is read or declared. */
function namingOf(key: string, forms: string[]): (line: string) => number {
  const any = `(?:${forms.map(wholeWord).join("|")})`;
  const quoted = new RegExp(`(?:["'\`]|\\$\\{|["']--)${any}["'\`,}:]`);
  const variables = forms.filter(isVariableName).map(wholeWord).join("|");
  const variable = variables ? new RegExp(variables) : undefined;
  const member = new RegExp(`(?:\\.|->)${any}(?!\\s*\\()|^\\s*${any}\\??:\\s`);
  const isOneWord = !isCompound(key);
  return (line) => {
    if (isComment(line) || isImport(line)) return 0;
    if (quoted.test(line)) return isOneWord ? 0.4 : 1;
    return isOneWord ? 0 : variable?.test(line) ? 0.9 : member.test(line) ? 0.5 : 0;
  };
}
