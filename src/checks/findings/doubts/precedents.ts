// Looks in the code that was there before the change for a use of the same thing.

import { bestFirst } from "../../../collections.ts";
import { areKin, type Language } from "../../../languages/language.ts";
import { closeness } from "../../../languages/paths.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import type { Side } from "../../../workspace/trees.ts";
import type { Inquiry } from "../inspection/inquiry.ts";

const MAX_OTHER_USERS = 20;

/** Base's version of each file in the language that may hold the word. */
export function baseFilesWith(
  { workspace }: Inquiry,
  language: Language,
  word: string,
): { path: string; side: Side }[] {
  const changed = new Set(workspace.changes.map(({ path }) => path));
  const edited = [...workspace.before.files.values()].filter(
    ({ path, bytes }) => bytes.includes(word) && areKin(workspace.languageAt(path, "base"), language),
  );
  return [
    ...edited.map(({ path }) => ({ path, side: "base" as const })),
    ...workspace
      .kinMentioning(word, language)
      .flatMap((path) => (changed.has(path) ? [] : { path, side: "head" as const })),
  ];
}

/** Code that was there before the change relies on the same absent thing, so something supplies it. */
export function isUsedElsewhere(
  inquiry: Inquiry,
  user: SourceFile,
  word: string,
  relies: (other: SourceFile) => boolean,
): boolean {
  const versions = user.language ? baseFilesWith(inquiry, user.language, word) : [];
  return bestFirst(versions, ({ path }) => closeness(path, user.path))
    .slice(0, MAX_OTHER_USERS)
    .some(({ path, side }) => {
      const other = inquiry.workspace.open(path, side);
      return other !== undefined && relies(other);
    });
}
