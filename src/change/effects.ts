// What a change does to each definition, found by comparing its two versions.

import { unique } from "../collections.ts";
import { isCase, isReturn, isThrow } from "../languages/line-looks.ts";
import { lexemesOf } from "../text/lexemes.ts";
import { isVisibility, type Parameter, readSignature, visibilityOf } from "../workspace/signature.ts";
import type { CodeSymbol, Place } from "../workspace/source-file.ts";
import { isType } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Condition, conditionsOf } from "./conditions.ts";
import { type ChangedSymbol, countCodeLines, type EditSet } from "./edit-set.ts";
import type { GoneName } from "./gone-names.ts";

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
  /** The parameter or member in question, or the definition's other name or file. */
  name?: string;
}

export interface Effects {
  list: Effect[];
  /** For an edited body: when its edited lines run. */
  conditions: Condition[];
}

/** Far more than are reported. The rest are taken to have changed their bodies. */
const MAX_COMPARED = 400;

/** For each changed definition, and for each type that gains or loses a member. */
export function effectsOf(workspace: Workspace, edits: EditSet, gone: GoneName[]): Map<CodeSymbol, Effects> {
  const changed = [...edits.symbols.values()];
  const fates = fatesOf(
    changed.filter(({ status }) => status !== "modified"),
    gone,
  );
  const effects = new Map<CodeSymbol, Effects>();
  for (const [index, entry] of changed.entries()) {
    const { symbol, status } = entry;
    const earlier = status === "modified" && index < MAX_COMPARED ? workspace.counterpartOf(symbol) : undefined;
    const list = fates.get(symbol) ?? [{ kind: countCodeLines(entry) > 0 ? "body-changed" : "comments-only" }];
    effects.set(symbol, earlier ? compare(earlier, entry) : { list, conditions: [] });
  }
  for (const parent of unique([...fates.keys()].flatMap(({ parent }) => (parent && isType(parent) ? parent : [])))) {
    const other = workspace.counterpartOf(parent);
    if (!other) continue;
    const [earlier, later] = parent.file.side === "base" ? [parent, other] : [other, parent];
    if (!effects.has(later)) effects.set(later, { list: memberEffects(earlier, later), conditions: [] });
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

function compare(earlier: CodeSymbol, entry: ChangedSymbol): Effects {
  const { symbol: later, lines } = entry;
  const places: Place[] = [earlier, later].flatMap(({ file }) => lines[file.side].map((line) => ({ file, line })));
  const [was, is] = [lexemesOn(earlier, lines.base), lexemesOn(later, lines.head)];
  const isMoved = earlier.file.path !== later.file.path;
  const list: Effect[] = [
    ...when(isMoved, "moved", earlier.file.path),
    ...when(visibilityOf(earlier) !== visibilityOf(later), "visibility-changed"),
    ...(isType(later) ? memberEffects(earlier, later) : []),
  ];
  const withoutVisibility = (lexemes: string[]) => lexemes.filter((lexeme) => !isVisibility(lexeme)).join(" ");
  // A formatter realigns the neighbours of a new constant, in the same hunk. In a function, indentation may be meaning.
  const canBeLayout = list.length > 0 || later.kind !== "function";
  if (places.length === 0 || (canBeLayout && withoutVisibility(was) === withoutVisibility(is)))
    return { list: list.length > 0 ? list : [{ kind: "comments-only" }], conditions: [] };
  if (later.kind === "function" && earlier.kind === "function") return compareFunctions(earlier, later, places, list);

  const alternatives = (lexemes: string[]) => lexemes.filter((lexeme) => lexeme === "|").length;
  if (isType(later)) list.push(...caseEffects(alternatives(is) - alternatives(was)));
  // A value that wraps a function, as a handler does, is the same sort of value when only that function's body changes.
  const isInBody = ({ file, line }: Place) => file.isInFunctionFrom((file === later.file ? later : earlier).line, line);
  if ((later.kind === "variable" || later.kind === "field") && !places.every(isInBody))
    list.push({ kind: "value-changed" });
  return { list: list.length > 0 ? list : [{ kind: "body-changed" }], conditions: [] };
}

function compareFunctions(earlier: CodeSymbol, later: CodeSymbol, places: Place[], known: Effect[]): Effects {
  const [was, is] = [readSignature(earlier), readSignature(later)];
  const inBody = places.filter(({ file, line }) => line > (file === later.file ? later : earlier).signatureEnd);
  const linesLike = (look: (text: string) => boolean, { file }: CodeSymbol) =>
    inBody.filter((place) => place.file === file && look(file.codeOn(place.line))).map(({ line }) => line);
  const differ = (look: (text: string) => boolean) =>
    String(lexemesOn(earlier, linesLike(look, earlier))) !== String(lexemesOn(later, linesLike(look, later)));
  const ofSignature = [
    ...parameterEffects(was.parameters, is.parameters),
    ...when(was.result !== is.result, "result-changed", asWritten(is.result.replace(/(?<=^|^async )(:|->) | :$/g, ""))),
    ...when(was.throws !== is.throws, "throws-changed"),
  ];
  const list = [
    ...known,
    ...ofSignature,
    ...when(was.result === is.result && differ(isReturn), "result-changed"),
    ...when(was.throws === is.throws && differ(isThrow), "throws-changed"),
    ...caseEffects(linesLike(isCase, later).length - linesLike(isCase, earlier).length),
    ...when(inBody.length > 0 || ofSignature.length === 0, "body-changed"),
  ];
  return { list, conditions: conditionsOf([earlier, later], inBody, is.parameters) };
}

function parameterEffects(was: Parameter[], is: Parameter[]): Effect[] {
  const lacks = (list: Parameter[], name = "") => !list.some((parameter) => parameter.name === name);
  // A parameter with a new name in its old place is the same parameter. So is `{ a, b }` where `{ a }` was.
  const areAlike = (at: number) =>
    was[at]?.type === is[at]?.type || [was, is].every((list) => /^[{[]/.test(list[at]?.name ?? ""));
  const earlierOf = ({ name }: Parameter, at: number) =>
    was.find((old) => old.name === name) ?? (lacks(is, was[at]?.name) && areAlike(at) ? was[at] : undefined);
  const kept = is.map(earlierOf);
  const effects = is.flatMap((now, at): Effect[] => {
    const old = kept[at];
    if (!old) return [{ kind: "parameter-added", name: now.name }];
    const isOutOfTurn = kept.slice(0, at).some((other) => other && was.indexOf(other) > was.indexOf(old));
    return [
      ...when(old.name !== now.name || old.type !== now.type || isOutOfTurn, "parameter-changed", now.name),
      ...when(old.fallback !== now.fallback, "default-changed", now.name),
    ];
  });
  return [...effects, ...was.flatMap((old) => when(!kept.includes(old), "parameter-removed", old.name))];
}

function memberEffects(earlier: CodeSymbol, later: CodeSymbol): Effect[] {
  const membersOf = ({ file, body }: CodeSymbol) =>
    new Set(file.symbolsIn(body ?? -1).flatMap(({ name, reach }) => (reach === "member" ? name : [])));
  const [was, is] = [membersOf(earlier), membersOf(later)];
  const what = /\benum\b|Enum\)/.test(later.file.line(later.line)) ? "case" : "member";
  return [
    ...[...is].flatMap((name) => when(!was.has(name), `${what}-added`, name)),
    ...[...was].flatMap((name) => when(!is.has(name), `${what}-removed`, name)),
  ];
}

function caseEffects(difference: number): Effect[] {
  return when(difference !== 0, difference > 0 ? "case-added" : "case-removed");
}

function when(holds: boolean, kind: EffectKind, name?: string): Effect[] {
  return holds ? [{ kind, name }] : [];
}

function lexemesOn({ file }: CodeSymbol, lines: number[]): string[] {
  return lexemesOf(lines.map((line) => file.codeOn(line)));
}

/** Takes out the spaces that nobody writes between a type's lexemes. */
function asWritten(type: string): string {
  return type.replace(/(?<=[([<.*&]|::) | (?=[)\][<>,.?]|::)/g, "");
}
