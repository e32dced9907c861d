// What a change does to each definition, found by comparing its two trees. Only what is certain gets a name: the rest is
// `body-changed`, which shows the definition's users and claims nothing.

import { ensure, unique } from "../collections.ts";
import { UNDECODED } from "../repo/decode.ts";
import { ancestry, areSame, leavesOf, type Tree } from "../syntax/tree.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { isType, qualifiedName } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Condition, conditionsOf } from "./conditions.ts";
import {
  alternativesOf,
  type Declaration,
  declarationOf,
  isPromised,
  isReference,
  type Parameter,
} from "./declaration.ts";
import { type ChangedSymbol, countCodeLines, type EditedFile, type EditSet } from "./edit-set.ts";
import type { GoneName } from "./gone-names.ts";
import { editedExits, newErrors, newNull } from "./outcomes.ts";
import { pairsRound, type TreeEdit } from "./tree-diff.ts";

export const EFFECT_KINDS = [
  "comments-only",
  "added",
  "removed",
  "renamed",
  "moved",
  "parameter-added",
  "parameter-removed",
  "parameter-changed",
  "default-changed",
  "result-changed",
  "null-added",
  "throws-changed",
  "member-added",
  "member-removed",
  "case-added",
  "case-removed",
  "value-changed",
  "visibility-changed",
  "body-changed",
] as const;
export type EffectKind = (typeof EFFECT_KINDS)[number];

export interface Effect {
  kind: EffectKind;
  /** The parameter, member, type or error in question, or the definition's other name or file. */
  name?: string;
  /** The one whose default changes. */
  parameter?: Parameter;
}

export interface Effects {
  /** Empty when its edits plainly keep its behaviour. */
  list: Effect[];
  /** For an edited body: when its edited code runs. */
  conditions: Condition[];
  /** Both versions of an edited function. */
  versions?: [was: Declaration, is: Declaration];
  /** What it returns, or what it fails with, is written otherwise. It may still be the same. */
  editsResult?: boolean;
  editsErrors?: boolean;
}

/** For each changed definition, and for each type that gains or loses a member. */
export function effectsOf(workspace: Workspace, edits: EditSet, gone: GoneName[]): Map<CodeSymbol, Effects> {
  const changed = [...edits.symbols.values()];
  const fates = fatesOf(
    changed.filter(({ status }) => status !== "modified"),
    gone,
  );
  const effects = new Map<CodeSymbol, Effects>();
  const editsByFile = new Map<EditedFile | undefined, EditsByNode>();
  for (const entry of changed) {
    const [fate, file] = [fates.get(entry.symbol), edits.fileOf(entry.symbol.file)];
    const editsAt = ensure(editsByFile, file, () => editsByNode(file?.treeEdits ?? []));
    effects.set(entry.symbol, fate ? only(fate) : compare(workspace.counterpartOf(entry.symbol), entry, file, editsAt));
  }
  for (const parent of unique([...fates.keys()].flatMap(({ parent }) => (parent && isType(parent) ? parent : [])))) {
    const other = workspace.counterpartOf(parent);
    if (!other) continue;
    const [earlier, later] = parent.file.side === "base" ? [parent, other] : [other, parent];
    if (!effects.has(later)) effects.set(later, only(memberEffects(earlier, later)));
  }
  return effects;
}

export function hasEffect(effects: Effects | undefined, ...kinds: EffectKind[]): boolean {
  return effects?.list.some(({ kind }) => kinds.includes(kind)) ?? false;
}

/** Whether its parameters change, so that calls may have to. */
export function isReshaped(effects: Effects | undefined): boolean {
  return hasEffect(effects, "parameter-added", "parameter-removed", "parameter-changed");
}

function fatesOf(entries: ChangedSymbol[], gone: GoneName[]): Map<CodeSymbol, Effect[]> {
  const fates = new Map(entries.map(({ symbol, status }) => [symbol, [{ kind: status } as Effect]]));
  for (const { symbol, renamedTo, movedTo } of gone) {
    const successor = renamedTo ?? movedTo;
    if (!successor) continue;
    const effectOf = ({ name, file }: CodeSymbol): Effect =>
      renamedTo ? { kind: "renamed", name } : { kind: "moved", name: file.path };
    fates.get(symbol)?.push(effectOf(successor));
    fates.get(successor)?.push(effectOf(symbol));
  }
  return fates;
}

/** The edits inside a node of either version, or else the one that it is part of. */
type EditsByNode = (node: Tree) => TreeEdit[];

function editsByNode(edits: TreeEdit[]): EditsByNode {
  const [inside, partOf] = [new Map<Tree, TreeEdit[]>(), new Map<Tree, TreeEdit>()];
  for (const edit of edits) {
    for (const node of pairsRound(edit.within).flatMap(({ before, after }) => [before, after]))
      ensure(inside, node, () => []).push(edit);
    for (const node of [...edit.before, ...edit.after]) partOf.set(node, edit);
  }
  return (node) => inside.get(node) ?? ancestry(node).flatMap((round) => partOf.get(round) ?? []);
}

function compare(
  earlier: CodeSymbol | undefined,
  entry: ChangedSymbol,
  file: EditedFile | undefined,
  editsAt: EditsByNode,
): Effects {
  const later = entry.symbol;
  const list = [
    ...when(earlier !== undefined && earlier.file.path !== later.file.path, "moved", earlier?.file.path),
    ...(earlier && isType(later) ? memberEffects(earlier, later) : []),
  ];
  const orElse = (kind: EffectKind) => only(list.length > 0 ? list : [{ kind }]);
  if (countCodeLines(entry) === 0) return orElse("comments-only");
  const was = earlier && file?.trees && declarationOf(earlier, file.trees.before);
  const is = file?.trees && declarationOf(later, file.trees.after);
  // What did not decode may be any byte, so its trees prove nothing.
  const isUndecoded = entry.lines.head.some((line) => later.file.codeOn(line).includes(UNDECODED));
  if (!was || !is || earlier.kind !== later.kind || isUndecoded || mayBeMispaired(earlier, later))
    return orElse("body-changed");

  const editsOf = (a: Tree, b: Tree) => (areSame(a, b) ? [] : unique([...editsAt(a), ...editsAt(b)]));
  const edits = editsOf(was.node, is.node);
  const differ = (a?: Tree, b?: Tree) => (a && b ? editsOf(a, b).length > 0 && !mayBeOneValue(was, a, is, b) : a !== b);
  list.push(...when(was.visibility !== is.visibility, "visibility-changed"));
  if (later.kind === "function") return compareFunctions(was, is, edits, differ, list);
  if (isType(later)) list.push(...unionEffects(was.value[0], is.value[0]));
  else {
    const isOtherValue = was.value.length !== is.value.length || was.value.some((one, at) => differ(one, is.value[at]));
    list.push(...when(edits.length > 0 && (isOtherValue || areOtherTypes(was.type, is.type)), "value-changed"));
  }
  return edits.length > 0 ? orElse("body-changed") : only(list);
}

/** Definitions of one name, such as a getter and its setter, are paired by their order, which one more or less upsets. */
function mayBeMispaired(earlier: CodeSymbol, later: CodeSymbol): boolean {
  const count = (symbol: CodeSymbol) =>
    symbol.file.symbolsNamed(symbol.name).filter((one) => qualifiedName(one) === qualifiedName(symbol)).length;
  return later.kind === "function" && !later.file.language?.overloads && count(earlier) !== count(later);
}

type Differ = (before?: Tree, after?: Tree) => boolean;

function compareFunctions(
  was: Declaration,
  is: Declaration,
  edits: TreeEdit[],
  differ: Differ,
  known: Effect[],
): Effects {
  const isInBody = ({ within }: TreeEdit) => ancestry(within.after).includes(is.body as Tree);
  const inBody = edits.filter((edit) => isInBody(edit) || edit.after.includes(is.body as Tree));
  const [gained, errors] = [newNull(was, is), newErrors(was, is)];
  const ofSignature = [...known, ...parameterEffects(was.parameters, is.parameters, differ), ...resultEffects(was, is)];
  const list = [
    ...ofSignature,
    ...when(gained?.isStated === true, "null-added", gained?.word),
    ...errors.flatMap(({ name }) => when(true, "throws-changed", name)),
    ...when(errors.length === 0 && String(was.throws) !== String(is.throws), "throws-changed"),
  ];
  list.push(...when(inBody.length > 0 || (edits.length > 0 && list.length === 0), "body-changed"));
  const conditions = conditionsOf(
    inBody.flatMap(({ before, after }) => [...before, ...after]),
    is,
  );
  return { list, conditions, versions: [was, is], ...(inBody.length > 0 && editedExits(was, is)) };
}

function parameterEffects(was: Parameter[], is: Parameter[], differ: Differ): Effect[] {
  const isGone = (old?: Parameter) => !is.some(({ name }) => name === old?.name);
  // A parameter with a new name in its old place is the same parameter. So is `{ a, b }` where `{ a }` was.
  const keepsPlace = (old: Parameter, now: Parameter) =>
    old.position !== undefined && (was.length === is.length || !isRetyped(old, now));
  const standsFor = (now: Parameter, old?: Parameter) =>
    old && isGone(old) && (Boolean(old.keys && now.keys) || keepsPlace(old, now));
  const kept = is.map(
    (now, at) => was.find(({ name }) => name === now.name) ?? (standsFor(now, was[at]) ? was[at] : undefined),
  );
  const effects = is.flatMap((now, at): Effect[] => {
    const old = kept[at];
    if (!old) return [{ kind: "parameter-added", name: now.name }];
    const isOvertaken = kept.slice(0, at).some((other) => (other?.position ?? 0) > (old.position ?? Infinity));
    const isPassedOtherwise =
      (old.label !== undefined && old.label !== now.label) ||
      (old.position !== undefined && (now.position === undefined || isOvertaken)) ||
      (old.isOptional && !now.isOptional);
    const isRekeyed = Boolean(old.keys && now.keys) && old.name !== now.name;
    const defaults = [
      [old, now],
      ...(now.keys ?? []).map((key) => [old.keys?.find(({ name }) => name === key.name), key]),
    ];
    return [
      ...when(isPassedOtherwise || isRekeyed || isRetyped(old, now), "parameter-changed", now.name),
      ...defaults.flatMap(([before, parameter]): Effect[] =>
        before?.fallback && parameter?.fallback && differ(before.fallback, parameter.fallback)
          ? [{ kind: "default-changed", name: parameter.name, parameter }]
          : [],
      ),
    ];
  });
  return [...effects, ...was.flatMap((old) => when(!kept.includes(old), "parameter-removed", old.name))];
}

function isRetyped(old: Parameter, now: Parameter): boolean {
  return old.marks !== now.marks || areOtherTypes(old.type, now.type);
}

/** A type that is written on one side only is a hint that comes or goes. */
function areOtherTypes(was: Tree | undefined, is: Tree | undefined): boolean {
  return Boolean(was && is) && String(alternativesOf(was).sort()) !== String(alternativesOf(is).sort());
}

function resultEffects(was: Declaration, is: Declaration): Effect[] {
  const { undeclaredResult } = is.symbol.file.language ?? {};
  const [before, after] = [was, is].map(({ result }) => result || undeclaredResult);
  const isWrittenAlike = before?.replace(/\s/g, "") === after?.replace(/\s/g, "");
  const isOther = was.type && is.type ? areOtherTypes(was.type, is.type) || was.marks !== is.marks : before && after;
  const type = isOther && !isWrittenAlike ? after : undefined;
  // A function that gave a promise gives one still.
  const turns = was.isAsync !== is.isAsync && !isPromised(was.isAsync ? is : was);
  const name = turns && is.isAsync ? `async ${type ?? ""}`.trim() : (type ?? (turns ? "not async" : undefined));
  return when(name !== undefined, "result-changed", name);
}

/** A literal may give way to a constant that holds it. Only the constants of the same file can be read. */
function mayBeOneValue(was: Declaration, before: Tree, is: Declaration, after: Tree): boolean {
  const held = ({ symbol, node }: Declaration, value: Tree) => {
    const name = isReference(value) ? leavesOf(value).at(-1)?.text : undefined;
    const constant = symbol.file.symbolsNamed(name ?? "").find(({ standalone }) => standalone);
    const [part, other] = (constant && declarationOf(constant, ancestry(node).at(-1) as Tree)?.value) ?? [];
    return part && !other ? part : value;
  };
  const [old, now] = [held(was, before), held(is, after)];
  return areSame(old, now) || isReference(old) !== isReference(now);
}

function memberEffects(earlier: CodeSymbol, later: CodeSymbol): Effect[] {
  const what = /\benum\b|Enum\)/.test(later.file.line(later.line)) ? "case" : "member";
  const namesIn = ({ file, body }: CodeSymbol) =>
    file.symbolsIn(body ?? -1).flatMap(({ name, reach }) => (reach === "member" ? name : []));
  const onlyIn = (one: CodeSymbol, other: CodeSymbol) => {
    const known = new Set(namesIn(other));
    // A member may be assigned in a body that is not yet parsed.
    const isHidden = (name: string) => other.file.membersNamed(name).some(({ scope }) => scope === other.body);
    return unique(namesIn(one)).filter((name) => !known.has(name) && !isHidden(name));
  };
  return [
    ...onlyIn(later, earlier).map((name): Effect => ({ kind: `${what}-added`, name })),
    ...onlyIn(earlier, later).map((name): Effect => ({ kind: `${what}-removed`, name })),
  ];
}

function unionEffects(was: Tree | undefined, is: Tree | undefined): Effect[] {
  const [before, after] = [alternativesOf(was), alternativesOf(is)];
  const [longer, shorter] = before.length > after.length ? [before, after] : [after, before];
  if (shorter.length === 0 || shorter.some((one) => !longer.includes(one))) return [];
  const kind = longer === after ? "case-added" : "case-removed";
  return longer.flatMap((one) => when(!shorter.includes(one), kind, /[{(]/.test(one) ? undefined : one));
}

function when(holds: boolean, kind: EffectKind, name?: string): Effect[] {
  return holds ? [{ kind, name }] : [];
}

function only(list: Effect[]): Effects {
  return { list, conditions: [] };
}
