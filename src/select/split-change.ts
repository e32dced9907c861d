import type { EditedFile } from "../change/edit-set.ts";
import { bestFirst, ensure, groupBy, sum } from "../collections.ts";
import type { Hunk } from "../repo/hunks.ts";
import type { Printer } from "../report/printer.ts";
import { CONFIDENT, type Link } from "../resolve/links.ts";
import { costOfHeading, costOfSlice, MAX_CORE_FILES } from "./core.ts";
import { slicesOf } from "./slices.ts";

/** A changed file, or a stretch of one that is too large for a pack. */
interface Piece {
  file: EditedFile;
  hunks: Hunk[];
  cost: number;
}

/** Groups the files so that each group's diff fits in `room` and linked files stay together. The first matter most. */
export function splitChange(files: EditedFile[], links: Link[], room: number, printer: Printer): EditedFile[][] {
  const fits = (a: Piece[], b: Piece[]) =>
    a.length + b.length <= MAX_CORE_FILES && sum(a, ({ cost }) => cost) + sum(b, ({ cost }) => cost) <= room;
  const pieces = files.flatMap((file) => piecesOf(file, room, printer));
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

function piecesOf(file: EditedFile, room: number, printer: Printer): Piece[] {
  const costOf = (hunk: Hunk) =>
    sum(slicesOf({ ...file, change: { ...file.change, hunks: [hunk] } }, { fold: false, room }), (edit) =>
      costOfSlice(edit, printer),
    );
  const heading = costOfHeading(file, printer);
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
  const size = (some: Hunk[]) => sum(some, ({ added, removed }) => added + removed);
  if (size(hunks) === size(file.change.hunks)) return file;
  hunks.sort((a, b) => a.headStart - b.headStart || a.baseStart - b.baseStart);
  const note = [file.change.note, "part of its diff"].filter(Boolean).join(", ");
  return { ...file, change: { ...file.change, hunks, note } };
}
