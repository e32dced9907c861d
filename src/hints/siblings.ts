// Finds the switches, tables and lists that name the siblings of something new, and lack it.

import type { EditSet } from "../change/edit-set.ts";
import { bestFirst, groupBy, sum, unique } from "../collections.ts";
import { spellingsOf } from "../files/keys.ts";
import { capitalised, namesIn } from "../text/words.ts";
import type { Trees } from "../workspace/trees.ts";
import { type Addition, additionsOf } from "./additions.ts";
import type { HeadText } from "./head-text.ts";
import type { Hint } from "./hint.ts";

const MOST = { additions: 16, files: 8, lists: 8 };
/** Mentions of siblings that lie further apart than this are in different lists. */
const LIST_GAP = 12;
/** A name that more files have is too common to be anyone's sibling. */
const COMMON_FILES = 150;

interface Mention {
  line: number;
  /** Its place among the siblings. */
  sibling: number;
  spelling: string;
}

export function siblingHints(edits: EditSet, text: HeadText, trees: Trees): Hint[] {
  const byName = [...groupBy(additionsOf(edits, trees), ({ name }) => name)];
  const noveltyOf = (name: string) => 1 / (1 + text.filesWith(name).filter((path) => !edits.fileAt(path)).length);
  return bestFirst(byName, ([name, places]) => noveltyOf(name) + Math.min(3, places.length) / 10)
    .slice(0, MOST.additions)
    .flatMap(([name, places]) => {
      const siblings = unique(places.flatMap((place) => place.siblings)).filter(
        (one) => text.filesWith(one).length < COMMON_FILES,
      );
      return listsLacking({ ...(places[0] as Addition), siblings: siblings.slice(0, 10) }, edits, text).map((hint) => ({
        ...hint,
        strength: hint.strength * (0.5 + noveltyOf(name) / 2),
        measures: { ...hint.measures, novelty: noveltyOf(name), addedTo: places.length },
      }));
    });
}

function listsLacking({ name, siblings, from, among }: Addition, edits: EditSet, text: HeadText): Hint[] {
  const rarityOf = (word: string) => Math.max(0, ...namesIn(word).map((part) => text.rarity(part)));
  const things = siblings.map((sibling) => ({ spellings: anySpelling(sibling), weight: rarityOf(sibling) }));
  const lists = unique([from.file.path, ...text.likeliestFiles(things, MOST.files)]).flatMap((path) => {
    const mentions = things.flatMap(({ spellings }, sibling) =>
      spellings.flatMap((spelling) => text.linesWith(path, spelling).map((line) => ({ line, sibling, spelling }))),
    );
    const own = mentions.length > 0 ? anySpelling(name).flatMap((spelling) => text.linesWith(path, spelling)) : [];
    const inFile = new Set(mentions.map(({ sibling }) => sibling)).size;
    return listsOf(mentions)
      .filter((list) => !own.some((line) => list.some((mention) => Math.abs(mention.line - line) <= 2 * LIST_GAP)))
      .map((list) => ({ path, list, inFile }));
  });
  const hints = lists.flatMap(({ path, list, inFile }): Hint | [] => {
    const listed = [...groupBy(list, ({ sibling }) => sibling)].sort(([a], [b]) => a - b);
    const [nearest = 0, [{ line = 1 } = {}] = []] = listed[0] ?? [];
    if (edits.rewrites(path, line)) return [];
    const weight = sum(listed, ([sibling]) => things[sibling]?.weight ?? 0);
    const share = listed.length / siblings.length;
    const lines = text.linesOf(path);
    const startOf = (at: number) => /^\s*[^\w\s]*/.exec(lines[at - 1] ?? "")?.[0];
    const parallel = listed.filter(([, mentions]) =>
      mentions.some((mention) => startOf(mention.line) === startOf(line)),
    ).length;
    return {
      kind: "sibling",
      from,
      path,
      line,
      names: [name, ...listed.map(([, [mention]]) => mention?.spelling ?? "")],
      strength: (share + Math.min(1, weight / 3) + Math.min(1, (parallel - 1) / 3)) / 3,
      measures: {
        listed: listed.length,
        share,
        weight,
        parallel,
        nearest,
        inFile: inFile / siblings.length,
        repeats: list.length / listed.length,
        isItem: Number(among === "items"),
        isDeclared: Number(from.file.symbolAt(from.line)?.line === from.line),
      },
    };
  });
  return bestFirst(hints, ({ strength }) => strength)
    .slice(0, MOST.lists)
    .map((hint) => ({
      ...hint,
      measures: { ...hint.measures, rivals: hints.filter(({ strength }) => strength >= hint.strength).length },
    }));
}

function anySpelling(name: string): string[] {
  return unique([...spellingsOf(name), name.toLowerCase(), capitalised(name)]);
}

function listsOf(mentions: Mention[]): Mention[][] {
  const lists: Mention[][] = [];
  for (const mention of mentions.toSorted((a, b) => a.line - b.line)) {
    const last = lists.at(-1);
    if (last && mention.line - (last.at(-1)?.line ?? 0) <= LIST_GAP) last.push(mention);
    else lists.push([mention]);
  }
  return lists;
}
