// The check for files that nearly always change with a changed file, and that lag behind this very edit.

import type { EditedFile, EditSet } from "../change/edit-set.ts";
import { bestFirst, firstOfEachKey } from "../collections.ts";
import { classify, isTestPath } from "../files/classify.ts";
import { additionsOf } from "../hints/additions.ts";
import { lexemesOf } from "../text/lexemes.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check, Lead } from "./lead.ts";

const LEAST_COMMITS = 6;
const LEAST_SHARE = 0.85;
const MAX_COMPANIONS = 3;
const MOST = { edits: 40, lines: 20_000 };
/** A shorter word is in many files by chance. */
const TELLING_LENGTH = 5;
/** As in `docs/fr/a.md`, `pt_BR.json` or `README.zh-CN.md`. */
const LOCALE = /(?:^|[/._-])([a-z]{2})(?:[_@-][A-Z][A-Za-z]{1,3})*(?=[/.])/g;

type Lag = Pick<Lead, "line" | "cause">;

export const usualCompanions: Check = ({ edits, history: { companions } }, workspace) => {
  const changed = new Set(workspace.changes.flatMap(({ path, basePath }) => [path, basePath]));
  // Translations change together when they are imported, and lag by design. A test that lags fails by itself.
  const usual = companions
    .filter(({ path }) => !changed.has(path) && !classify(path).isTranslation && !isTestPath(path))
    .filter(({ together, total }) => together >= LEAST_COMMITS && together >= LEAST_SHARE * total)
    .filter(({ path, of }) => !areTranslations(path, of));
  const likeliest = bestFirst(usual, ({ together, total }) => together / (total + 1));
  return firstOfEachKey(likeliest, ({ path }) => path)
    .slice(0, MAX_COMPANIONS)
    .flatMap(({ path, of, together, total }): Lead[] => {
      const edited = edits.fileAt(of);
      if (!edited || edited.substance.length === 0 || edits.isOfTestsAlone) return [];
      const file = workspace.meter.spend("placesOfFindings", () => workspace.openRegardless(path));
      if (!file) return [];
      const lines = file.lines.slice(0, MOST.lines).map((text) => wordsOf([text]));
      const lag = keepsOldValue(edited, lines) ?? lacksAddition(edits, workspace, edited.head, lines);
      const message = `This file changed in ${together} of the last ${total} commits to ${of}, but not now`;
      return lag ? [{ kind: "usual-companion", rule: "usual-companion", file, subject: of, message, ...lag }] : [];
    });
};

/** Whether the paths differ by a language's code alone. */
function areTranslations(path: string, other: string): boolean {
  // The names of languages are slow to load, and few paths get that far.
  if (path.replace(LOCALE, "") !== other.replace(LOCALE, "")) return false;
  const languages = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const withoutLocale = (one: string) => one.replace(LOCALE, (whole, code) => (languages.of(code) ? "" : whole));
  return withoutLocale(path) === withoutLocale(other);
}

/** A line that has what an edit replaces: a telling word, or a short one that stands alone or by the same name. */
function keepsOldValue({ head, base, substance }: EditedFile, lines: string[][]): Lag | undefined {
  for (const { removed, added } of substance.slice(0, MOST.edits)) {
    if (!head || !base || added.length === 0) continue;
    const [was, is] = [wordsOf(removed.map((at) => base.codeOn(at))), wordsOf(added.map((at) => head.codeOn(at)))];
    const isAgreed = (words: string[]) => (word: string) =>
      was.includes(word) &&
      !is.includes(word) &&
      (word.length >= TELLING_LENGTH || words.every((other) => was.includes(other)));
    const index = lines.findIndex((words) => words.some(isAgreed(words)));
    if (index >= 0) return { line: index + 1, cause: { file: head, line: added[0] ?? 1 } };
  }
  return undefined;
}

/** The line of a sibling of something that is added, in a file that has all those siblings and not the new one. */
function lacksAddition(
  edits: EditSet,
  workspace: Workspace,
  source: SourceFile | undefined,
  lines: string[][],
): Lag | undefined {
  const lineWith = (word: string) => 1 + lines.findIndex((words) => words.includes(word));
  const addition = additionsOf(edits, workspace).find(
    ({ from, name, siblings }) => from.file === source && !lineWith(name) && siblings.every(lineWith),
  );
  return addition && { line: lineWith(addition.siblings[0] ?? ""), cause: addition.from };
}

/** Names, strings without their quotes, and whole numbers such as `1.2.3`. */
function wordsOf(lines: string[]): string[] {
  const lexemes = lexemesOf(lines.map((text) => text.replace(/(?<![\w."'-])\d+(\.\d+)+(?![\w"'-])/g, '"$&"')));
  return lexemes.filter((lexeme) => /\w/.test(lexeme)).map((lexeme) => lexeme.replace(/^["'`]|["'`]$/g, ""));
}
