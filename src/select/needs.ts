// Turns relations into needs: things that a reader of the shown diff wants, each with the choices that would meet it.

import type { EditSet } from "../change/edit-set.ts";
import { bestFirst, firstOfEachKey } from "../collections.ts";
import type { Relation } from "../providers/relation.ts";
import { roleOf, weightOf } from "../providers/relation.ts";
import type { Role } from "../providers/weights.ts";
import { CONTEXT_WEIGHTS, DISCOUNTS, KINDS } from "../providers/weights.ts";
import { CONFIDENT } from "../resolve/links.ts";
import { ascending } from "../text/lines.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { entityKey, holderOf } from "../workspace/symbols.ts";
import type { Slice } from "./slices.ts";
import { ShownDiff } from "./slices.ts";
import type { View } from "./views.ts";
import { viewsOf, viewsOfChange } from "./views.ts";

/** The few weightiest needs come before all else, in their shortest views. */
const LEADING = { count: 5, leastWeight: 0.3, factor: 5 };

/** One view, on offer for one need. */
export interface Choice extends View {
  file: SourceFile;
  role: Role;
  /** Unset for the lines round an edit. */
  relation?: Relation;
  /** Choices with one key are printed as one fragment. */
  key: object;
  /** The index of the need that it meets, as far as its `strength`. */
  need: number;
}

export class Needs {
  readonly weights: number[] = [];
  /** The needs that the source states, as against those that ranking suggests. Coverage is their share. */
  readonly direct: number[] = [];
  readonly choices: Choice[] = [];

  /** Any one of the views meets the need. */
  add(weight: number, file: SourceFile, views: (View & Pick<Choice, "role">)[], relation?: Relation): void {
    const need = this.weights.push(weight) - 1;
    if (relation && isDirect(relation, weight) && this.choices.at(-1)?.relation !== relation) this.direct.push(need);
    const block = () => file.fragmentAt(views[0]?.lines.at(-1) ?? 1) ?? views;
    for (const { symbol, role, lines, strength } of views.filter((view) => view.lines.length > 0)) {
      this.choices.push({
        file,
        symbol,
        role,
        relation,
        key: symbol ?? block(),
        lines: ascending(lines),
        strength,
        need,
      });
    }
  }
}

function isDirect({ kind, confidence }: Relation, weight: number): boolean {
  return KINDS[kind].isDirect === true && (KINDS[kind].direction === "outward" ? weight : confidence) >= CONFIDENT;
}

/** `core` is the part of the diff that is shown. For one pack of a split change, only its own links count in full. */
export function needsOf(all: Relation[], edits: EditSet, core: Slice[], isPack = false): Needs {
  const needs = new Needs();
  const shown = new ShownDiff(core);
  const isDropped = (file: SourceFile, line: number) => edits.touches(file, line) && !shown.has(file, line);
  const add = (weight: number, file: SourceFile, role: Role, views: View[], relation?: Relation) => {
    // Lines of a definition whose diff is shown join that diff. No view may pass off a dropped edit as unchanged.
    const fitted = views.map((view) => ({
      ...view,
      role: shown.symbols.has(view.symbol) ? "changed" : role,
      lines: view.lines.filter((line) => !isDropped(file, line)),
    }));
    needs.add(weight, file, fitted, relation);
  };

  for (const { file, at, added } of core) {
    const isCode = file.substance.some(({ hunk }) => hunk.headStart <= at && at <= hunk.headStart + hunk.added);
    const views = file.head ? viewsOfChange(file.head, at, at + added.length - 1) : [];
    const weight = CONTEXT_WEIGHTS[isCode ? "code" : "other"] * file.importance;
    if (file.head) add(weight, file.head, "changed", isCode ? views : views.slice(0, 1));
  }
  const relations = isPack ? ofPack(all, shown) : all;
  const isOutward = ({ kind }: Relation) => KINDS[kind].direction === "outward";
  const weigh = (relation: Relation) => {
    const isUnshown = isOutward(relation) && relation.from && isDropped(relation.from.file, relation.from.line);
    return weightOf(relation) * (isUnshown ? DISCOUNTS.usedByUnshownLine : 1);
  };
  // A definition that many lines use is one need, and none if the diff shows it.
  const used = relations.filter((relation) => isOutward(relation) && !shown.has(relation.to.file, relation.to.line));
  const definitions = firstOfEachKey(bestFirst(used, weigh), ({ symbol }) => symbol && entityKey(symbol));
  const wanted = [...definitions, ...relations.filter((other) => !isOutward(other))];
  const isOwnFragment = ({ to }: Relation) => !shown.symbols.has(holderOf(to.file.symbolAt(to.line)));
  const likely = wanted.filter((relation) => weigh(relation) >= LEADING.leastWeight && isOwnFragment(relation));
  const leading = new Set(bestFirst(likely, weigh).slice(0, LEADING.count));
  for (const relation of wanted) {
    const views = viewsOf(relation);
    add(weigh(relation), relation.to.file, roleOf(relation), views, relation);
    // The lines round many edits are cheap, and would take all the room that a large diff leaves.
    if (leading.has(relation))
      add(LEADING.factor * weigh(relation), relation.to.file, roleOf(relation), views.slice(0, 1), relation);
  }
  return needs;
}

function ofPack(relations: Relation[], shown: ShownDiff): Relation[] {
  const isLink = ({ kind }: Relation) => KINDS[kind].direction !== undefined;
  const isOwn = ({ from }: Relation) =>
    from && (shown.has(from.file, from.line) || shown.holds(from.file.symbolAt(from.line)));
  const own = relations.filter((relation) => !isLink(relation) || isOwn(relation));
  const near = new Set(own.filter(({ kind }) => KINDS[kind].isDirect).flatMap(({ from, to }) => [from?.file, to.file]));
  return own.map((relation) =>
    isLink(relation) || near.has(relation.to.file)
      ? relation
      : { ...relation, relevance: (relation.relevance ?? 1) * DISCOUNTS.farFromPack },
  );
}
