// Finds names, strings and paths that the change renames or removes, and that are still written elsewhere.

import type { Change } from "../change/change.ts";
import { codeLinesOf, type EditSet } from "../change/edit-set.ts";
import { bestFirst, ensure, firstOfEachKey, groupBy, interleave, unique } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { spellingsOf, wordsOf } from "../files/keys.ts";
import { lexemesOf } from "../text/lexemes.ts";
import { namesIn, wholeWord } from "../text/words.ts";
import type { Masker } from "../workspace/masker.ts";
import type { Place, SourceFile } from "../workspace/source-file.ts";
import { type HeadText, MAX_LINE_LENGTH } from "./head-text.ts";
import type { Hint } from "./hint.ts";

const MOST = { lines: 600, words: 30, files: 15, places: 10 };

/** A name or a string's text, and what the diff does with it. */
interface Word {
  text: string;
  isString: boolean;
  /** The first edit that drops it. */
  from: Place;
  /** How many edits drop it, and how many added lines have it. */
  dropped: number;
  added: number;
  /** What that edit writes in its place, where it swaps just one word. */
  successor?: string;
  /** With the word before it, as it was swapped: `from event`. A common word is sought like this. */
  phrase?: string;
}

export function leftoverHints({ edits, masker, gone: goneNames }: Change, text: HeadText): Hint[] {
  const gone = new Set(goneNames.map(({ symbol }) => symbol.name));
  const searchable = droppedWords(edits, masker)
    .map((word) =>
      text.filesWith(word.text).length > MOST.files && word.phrase && !gone.has(word.text)
        ? { ...word, text: word.phrase }
        : word,
    )
    .filter((word) => text.filesWith(word.text).length <= (gone.has(word.text) ? 4 : 1) * MOST.files);
  const promise = ({ text: word, dropped, added }: Word) =>
    Number(gone.has(word)) +
    dropped / (dropped + 2 * added) +
    1 / (2 + text.filesWith(word).length) +
    Math.min(3, wordsOf(word).length) / 6;
  return bestFirst(searchable, promise)
    .slice(0, MOST.words)
    .flatMap((word) => hintsOf(word, gone.has(word.text), edits, text));
}

function droppedWords(edits: EditSet, masker: Masker): Word[] {
  const files = edits.files.filter(({ change }) => !change.generated);
  // A credential is neither searched for nor quoted.
  const wordsAt = (file: SourceFile, line: number) => {
    const shown = masker.line(file, line);
    return wordsIn(file.codeOn(line)).flatMap((word) => (shown.includes(word.text) ? { ...word, file, line } : []));
  };
  const wordsOn = (file: SourceFile | undefined, lines: number[]) =>
    file ? lines.slice(0, MOST.lines).flatMap((line) => wordsAt(file, line)) : [];
  const added = groupBy(
    files.flatMap((file) => wordsOn(file.head, codeLinesOf(file, "head"))),
    ({ text }) => text,
  );
  const words = new Map<string, Word>();
  for (const { head, base, substance } of files) {
    for (const edit of substance) {
      const [was, is] = [wordsOn(base, edit.removed), wordsOn(head, edit.added)];
      const onlyIn = (these: typeof was, those: typeof was) => {
        const others = new Set(those.map(({ text }) => text));
        return firstOfEachKey(
          these.filter(({ text }) => !others.has(text)),
          ({ text }) => text,
        );
      };
      const [dropped, brought] = [onlyIn(was, is), onlyIn(is, was)];
      for (const [at, { text, isString, file, line }] of dropped.entries()) {
        const successor = dropped.length === brought.length && dropped.length <= 4 ? brought[at] : undefined;
        const from = head
          ? { file: head, line: successor?.line ?? edit.added[0] ?? Math.min(edit.hunk.headStart, head.lines.length) }
          : { file, line };
        const phrase =
          successor && !isString
            ? new RegExp(`\\w+\\W{1,2}${wholeWord(text)}`).exec(file.codeOn(line))?.[0]
            : undefined;
        ensure(words, text, () => ({
          text,
          isString,
          from,
          dropped: 0,
          added: added.get(text)?.length ?? 0,
          successor: successor?.text,
          phrase,
        })).dropped++;
      }
    }
  }
  return [...words.values()];
}

/** A string counts as a whole, and by each name in it. So do the dashed words of config and markup. */
function wordsIn(code: string): { text: string; isString: boolean }[] {
  if (code.length > MAX_LINE_LENGTH) return [];
  const strings = lexemesOf([code]).flatMap((lexeme) => (/^["'`]./.test(lexeme) ? lexeme.slice(1, -1).trim() : []));
  const dashed = code.match(/(?<![\w-])[a-z]\w*(-\w+)+/gi) ?? [];
  const literal = unique([...strings, ...dashed]).filter((text) => /[a-z]{2}/i.test(text));
  const names = namesIn(code).filter((name) => !literal.includes(name));
  return [
    ...literal.map((text) => ({ text, isString: true })),
    ...names.map((text) => ({ text, isString: false })),
  ].filter(({ text }) => text.length > 2);
}

function hintsOf(word: Word, isGone: boolean, edits: EditSet, text: HeadText): Hint[] {
  const { from, dropped, added, successor } = word;
  // A field that is renamed leaves its column, key or flag behind in other spellings.
  const spellings = added === 0 && /^[\w-]+$/.test(word.text) ? spellingsOf(word.text) : [word.text];
  const byFile = spellings.flatMap((spelling) =>
    text
      .filesWith(spelling)
      .slice(0, 4 * MOST.files)
      .map((path) => {
        const lines = text.linesWith(path, spelling).filter((line) => !edits.rewrites(path, line));
        return lines.map((line, turn) => ({ path, line, spelling, turn }));
      }),
  );
  const places = interleave(byFile);
  const inCode = places.filter(({ path }) => classify(path).format !== "doc");
  const share = dropped / (dropped + added + inCode.length);
  const specificity = Math.min(1, word.text.length / 16) / 2 + Math.min(3, wordsOf(word.text).length) / 6;
  const isSuccessorNew = successor !== undefined && text.filesWith(successor).every((other) => edits.fileAt(other));
  return unique([...inCode, ...places])
    .slice(0, MOST.places)
    .map(({ path, line, spelling, turn }) => ({
      kind: "leftover",
      from,
      path,
      line,
      names: [spelling, ...(successor ? [successor] : [])],
      strength:
        (share + specificity + Number(isGone) + Number(successor !== undefined) / 2 + Number(added === 0) / 2) / 4,
      measures: {
        dropped,
        added,
        left: inCode.length,
        files: byFile.filter(({ length }) => length > 0).length,
        share,
        specificity,
        turn,
        isString: Number(word.isString),
        isRespelt: Number(spelling !== word.text),
        isSwapped: Number(successor !== undefined),
        isSuccessorNew: Number(isSuccessorNew),
        isSameFile: Number(path === from.file.path),
        isFromTest: Number(from.file.isTestAt(from.line)),
      },
    }));
}
