// Splits a large change into packs whose diffs each fit the budget. Linked files stay together.

import type { Change } from "../change/change.ts";
import type { EditedFile } from "../change/edit-set.ts";
import { bestFirst, ensure, groupBy, sum } from "../collections.ts";
import { changedLineCount, type Hunk } from "../repo/hunks.ts";
import { CONFIDENT, type Link } from "../resolve/links.ts";
import { costOfSlice, MAX_CORE_FILES, majorFiles } from "./core.ts";
import type { Prices } from "./prices.ts";
import { slicesOf } from "./slices.ts";

/** Of a pack's room, what its diff may take: the larger only when the cap would otherwise leave something out. */
const DIFF_SHARE = { roomy: 0.6, tight: 0.75 };

/** A changed file, or a stretch of one that is too large for a pack. */
interface Piece {
  file: EditedFile;
  hunks: Hunk[];
  cost: number;
}

/** The files of each pack, most important first. There may still be more than `maxPacks`. */
export function splitChange({ edits, links }: Change, room: number, maxPacks: number, prices: Prices): EditedFile[][] {
  const all = [...links.fromAdded, ...links.fromRemoved, ...links.users.flatMap((users) => users.links)];
  const split = (share: number) => groupFiles(majorFiles(edits.files), all, share * room, prices);
  const roomy = split(DIFF_SHARE.roomy);
  return roomy.length <= maxPacks ? roomy : split(DIFF_SHARE.tight);
}

function groupFiles(files: EditedFile[], links: Link[], room: number, prices: Prices): EditedFile[][] {
  const fits = (a: Piece[], b: Piece[]) =>
    a.length + b.length <= MAX_CORE_FILES && sum(a, ({ cost }) => cost) + sum(b, ({ cost }) => cost) <= room;
  const pieces = files.flatMap((file) => piecesOf(file, room, prices));
  const clusterOf = new Map(pieces.map((piece) => [piece, [piece]]));
  for (const pair of linkedPairs(pieces, links)) {
    const [a, b] = pair.map((piece) => clusterOf.get(piece));
    if (!a || !b || a === b || !fits(a, b)) continue;
    a.push(...b);
    for (const piece of b) clusterOf.set(piece, a);
  }

  const packs: Piece[][] = [];
  const importance = (cluster: Piece[]) => Math.max(...cluster.map(({ file }) => file.importance));
  for (const cluster of bestFirst(new Set(clusterOf.values()), importance)) {
    const pack = packs.find((other) => fits(other, cluster));
    if (pack) pack.push(...cluster);
    else packs.push(cluster);
  }
  return packs.map((pack) => [...groupBy(pack, ({ file }) => file)].map(([file, own]) => narrowed(file, own)));
}

/** Most strongly linked first. A file that is split is joined by its last piece, the one with room beside it. */
function linkedPairs(pieces: Piece[], links: Link[]): Piece[][] {
  const byPath = new Map(pieces.map((piece) => [piece.file.change.path, piece]));
  const pairs = new Map<string, { pair: Piece[]; weight: number }>();
  for (const { file, target, confidence } of links) {
    const paths = [file.path, target.file.path].sort();
    const pair = paths.flatMap((path) => byPath.get(path) ?? []);
    if (pair.length < 2 || confidence < CONFIDENT) continue;
    ensure(pairs, paths.join("\0"), () => ({ pair, weight: 0 })).weight += confidence;
  }
  return bestFirst(pairs.values(), ({ weight }) => weight).map(({ pair }) => pair);
}

function piecesOf(file: EditedFile, room: number, prices: Prices): Piece[] {
  const costOf = (hunk: Hunk) =>
    sum(slicesOf({ ...file, change: { ...file.change, hunks: [hunk] } }, { fold: false, room }), (slice) =>
      costOfSlice(slice, prices),
    );
  const heading = prices.heading(file.change.path);
  const pieces: Piece[] = [];
  const place = (hunk: Hunk): void => {
    const cost = costOf(hunk);
    const last = pieces.at(-1);
    if (last && last.cost + cost <= room) {
      last.hunks.push(hunk);
      last.cost += cost;
    } else if (heading + cost > room && hunk.added + hunk.removed > 1) halves(hunk).forEach(place);
    else pieces.push({ file, hunks: [hunk], cost: heading + cost });
  };
  file.change.hunks.forEach(place);
  return pieces;
}

/** Both sides are halved, so that old lines stay near those that replace them. */
function halves(hunk: Hunk): Hunk[] {
  const [removed, added] = [Math.ceil(hunk.removed / 2), Math.floor(hunk.added / 2)];
  const rest = { removed: hunk.removed - removed, added: hunk.added - added };
  return [
    { ...hunk, removed, added },
    { ...rest, baseStart: hunk.baseStart + removed, headStart: hunk.headStart + added },
  ];
}

function narrowed(file: EditedFile, pieces: Piece[]): EditedFile {
  const hunks = pieces.flatMap((piece) => piece.hunks);
  if (changedLineCount(hunks) === changedLineCount(file.change.hunks)) return file;
  hunks.sort((a, b) => a.headStart - b.headStart || a.baseStart - b.baseStart);
  const note = [file.change.note, "part of its diff"].filter(Boolean).join(", ");
  return { ...file, change: { ...file.change, hunks, note } };
}
