// The lines outside a diff that may have to change with it, or that it may break, each described for the line models.

import type { Change } from "../change/change.ts";
import { codeLinesOf } from "../change/edit-set.ts";
import { bestFirst, groupBy, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { HINT_KINDS, type Hint } from "../hints/hint.ts";
import type { Hints } from "../hints/hints.ts";
import { linesFrom } from "../text/lines.ts";
import type { Place } from "../workspace/source-file.ts";
import type { Described } from "./forest.ts";
import { chancesOf, scoreOf } from "./fusion.ts";
import { LineDescriber } from "./line-features.ts";
import models from "./models.json" with { type: "json" };
import { PlaceDescriber } from "./place-features.ts";
import type { Candidate, Ranking } from "./ranking.ts";
import type { SharedNames } from "./shared-names.ts";
import { SharingDescriber } from "./sharing-features.ts";

/** How many passages of each sort are read line by line. A linear model picks all but `sharing` and `near`. */
const PASSAGES = { source: 100, edited: 60, other: 20, stretched: 60, sharing: 110, near: 60 };
/** A hint speaks for the lines this near it. */
const HINT_REACH = 3;

export interface Suspect extends Place {
  candidate: Candidate;
  /** Of each kind, the one that speaks most for this line. */
  hints: Hint[];
  described: Described;
}

export function suspectsOf(change: Change, ranking: Ranking, hints: Hints, shared: SharedNames): Suspect[] {
  const { edits } = change;
  if (!edits.files.some(({ substance }) => substance.length > 0)) return [];
  const candidates = ranking.candidates.filter(({ passage: { fragment, range } }) => !fragment.file.isTestAt(range[0]));
  const scores = candidates.map(({ features }) => scoreOf(features, models[edits.isOfTestsAlone ? "tests" : "source"]));
  const shares = chancesOf(
    scores,
    candidates.map(({ competes }) => competes),
  );
  const rated = bestFirst(
    candidates.map((candidate, at) => ({ candidate, score: scores[at] ?? 0, share: shares[at] ?? 0 })),
    ({ score }) => score,
  );
  const overall = {
    ...describeChange(change, hints),
    bestScore: rated.find(({ candidate }) => candidate.competes)?.score ?? 0,
  };
  const lines = new LineDescriber(edits, ranking.passages.bm25, hints);
  const [sharing, places] = [new SharingDescriber(shared), new PlaceDescriber(change)];
  const best = (count: number, scoreOf: (file: Place["file"], first: number, last: number) => number) => {
    const scored = candidates.map((candidate) => {
      const { fragment, range } = candidate.passage;
      return { candidate, score: scoreOf(fragment.file, ...range) };
    });
    return bestFirst(scored, ({ score }) => score)
      .slice(0, count)
      .flatMap(({ candidate, score }) => (score > 0 ? candidate : []));
  };
  const chosen = new Set([
    ...best(PASSAGES.sharing, (file, first, last) => sharing.weightOn(file, first, last)),
    ...best(PASSAGES.near, (file, line) => places.nearnessOf({ file, line })),
  ]);
  const byFile = groupBy(rated, ({ candidate }) => candidate.passage.fragment.file);
  const fileShares = new Map(Array.from(byFile, ([file, own]) => [file, sum(own, ({ share }) => share)]));
  const left = { ...PASSAGES };

  return rated.flatMap(({ candidate, score, share }) => {
    const { passage, features, competes } = candidate;
    const { file } = passage.fragment;
    const inFile = hints.byFile.get(file) ?? [];
    const nearby = inFile.filter((hint) => distanceTo(hint, ...passage.range) <= HINT_REACH);
    const sort = competes ? "source" : edits.fileOf(file) ? "edited" : "other";
    const isStretched = nearby.some(({ lastLine, measures }) => lastLine && !measures.isType);
    const turn = PASSAGES[sort] - left[sort];
    const isWhole =
      classify(file.path).format !== "doc" &&
      (left[sort]-- > 0 || chosen.has(candidate) || (isStretched && left.stretched-- > 0));
    const isWanted = (line: number) =>
      (isWhole || nearby.some((hint) => Math.abs(hint.line - line) <= HINT_REACH)) &&
      file.line(line).trim() !== "" &&
      (!edits.touches(file, line) || nearby.some((hint) => hint.line === line && !hint.lastLine));
    const wanted = linesFrom(...passage.range).filter(isWanted);
    if (wanted.length === 0) return [];
    const ofKind = groupBy(inFile, ({ kind }) => kind);
    const strongest = Object.fromEntries(
      [...ofKind].map(([kind, own]) => [kind, Math.max(...own.map(({ strength }) => strength))]),
    );
    const nearbyByKind = HINT_KINDS.map((kind) => nearby.filter((hint) => hint.kind === kind)).filter(
      ({ length }) => length > 0,
    );
    const linear = { score, share, turn, fileShare: fileShares.get(file) };
    return wanted.map((line): Suspect => {
      const described: Described = {
        change: overall,
        passage: features,
        linear,
        file: strongest,
        line: lines.describe({ file, line }),
        shared: sharing.ofLine({ file, line }),
        fragment: sharing.ofFragment(passage.fragment),
        place: places.ofLine({ file, line }),
        home: places.ofFile(file),
      };
      const own = nearbyByKind.flatMap((ofOneKind) => bestFor(line, ofOneKind));
      for (const hint of own) {
        const nearness = 1 / (1 + distanceTo(hint, line, line));
        described[hint.kind] = { ...hint.measures, strength: hint.strength, nearness, offset: line - hint.line };
      }
      return { file, line, candidate, hints: own, described };
    });
  });
}

function bestFor(line: number, hints: Hint[]): Hint[] {
  const near = hints.filter((hint) => distanceTo(hint, line, line) <= HINT_REACH);
  return bestFirst(near, (hint) => hint.strength / (1 + distanceTo(hint, line, line) / 2)).slice(0, 1);
}

function distanceTo({ line, lastLine = line }: Hint, first: number, last: number): number {
  return Math.max(0, line - last, first - lastLine);
}

/** What says how likely the change is to be missing anything at all. */
function describeChange({ edits }: Change, { byFile, undefinedNames, unusedNames }: Hints): Record<string, number> {
  const files = edits.files.filter(({ substance }) => substance.length > 0);
  const sources = files.filter(({ change }) => classify(change.path).kind === "source");
  const all = [...byFile.values()].flat();
  const strongest = HINT_KINDS.map((kind) => [
    kind,
    Math.max(0, ...all.map((hint) => (hint.kind === kind ? hint.strength : 0))),
  ]);
  return {
    ...Object.fromEntries(strongest),
    sources: sources.length,
    others: files.length - sources.length,
    edits: sum(sources, ({ substance }) => substance.length),
    added: sum(sources, (file) => codeLinesOf(file, "head").length),
    removed: sum(sources, (file) => codeLinesOf(file, "base").length),
    undefinedNames: undefinedNames.length,
    unusedNames: unusedNames.length,
  };
}
