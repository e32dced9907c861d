// From each rare string on a changed line to the other code that holds the same string.

import { bestFirst } from "../collections.ts";
import { isTellingLiteral, literalsOn } from "../files/keys.ts";
import { areKin } from "../languages/language.ts";
import { isComment, isImport } from "../languages/line-looks.ts";
import type { LinkSearch } from "./link-search.ts";
import { firstOfEach } from "./link-search.ts";
import type { Relation } from "./relation.ts";

const MAX_LITERALS = 40;
const MOST_FILES = 5;
const SHOWN_FILES = 2;
/** Within one language, calls and imports already tell most of the story. */
const SAME_LANGUAGE = 0.3;

export function sharedLiterals(search: LinkSearch): Relation[] {
  const { workspace } = search;
  const stringsOn = (line: string) => (isImport(line) || isComment(line) ? [] : literalsOn(line));
  const literals = firstOfEach(search.changedLines("code"), MAX_LITERALS, ({ text }) =>
    stringsOn(text).filter(isTellingLiteral),
  );
  return literals.flatMap(([name, from]) => {
    const holds = (line: string) => stringsOn(line).includes(name);
    const own = workspace.languageAt(from.file.path, from.file.side);
    const worth = (path: string) => (own && areKin(workspace.languageAt(path), own) ? SAME_LANGUAGE : 1);
    const paths = search.paths([name], "code", MOST_FILES, holds).filter((path) => path !== from.file.path);
    return bestFirst(paths, worth)
      .slice(0, SHOWN_FILES)
      .flatMap((path): Relation | [] => {
        const places = search
          .places(path, [name])
          .filter(({ file, line, text }) => holds(text) && !file.isTestAt(line));
        const [to] = places;
        if (!to || places.some((place) => search.isChanged(place))) return [];
        return { kind: "shared-string", from, to, name, confidence: worth(path) / Math.sqrt(paths.length) };
      });
  });
}
