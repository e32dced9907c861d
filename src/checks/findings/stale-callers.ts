// The check for calls that no longer fit a function whose parameters changed.

import { unique } from "../../collections.ts";
import { type Call, headName } from "../../syntax/facts.ts";
import type { CodeSymbol } from "../../workspace/source-file.ts";
import { isConstructor, isType, qualifiedName, subjectFor } from "../../workspace/symbols.ts";
import type { Side } from "../../workspace/trees.ts";
import type { Lead } from "../lead.ts";
import { editedSignature } from "../shared/causes.ts";
import { ignoresArity } from "../shared/language-traits.ts";
import { doubtsOfCall } from "./doubts/calls.ts";
import { strongest } from "./doubts/doubt.ts";
import { type Callee, type CallSite, calleesOf, judgeCalls, misfitOf } from "./inspection/calls.ts";
import { constructorsOf, type Form, formOf } from "./inspection/constructors.ts";
import { editedClasses, editedSymbols } from "./inspection/edited.ts";
import type { FindingCheck, Inquiry, Part, Search, Suspicion } from "./inspection/inquiry.ts";

export const staleCallers: FindingCheck<Callee> = { kind: "stale-caller", read: reshapedIn, seek: callsThatMisfit };

/** The functions, and the classes, whose parameters changed in a way that may break a call. */
function reshapedIn(part: Part): Callee[] {
  const changed = editedSymbols(part.edits);
  const functions = changed.filter(({ kind, body }) => kind === "function" && body !== undefined);
  const latest = unique(functions.flatMap((symbol) => versionsOf(part, symbol, "head").slice(-1)));
  const reshaped = latest.flatMap((symbol) => {
    const [before, after] = [versionsOf(part, symbol, "base"), versionsOf(part, symbol, "head")];
    if (!mayBreak(before.map(formOf), after.map(formOf))) return [];
    return symbol.file.language?.overloads ? after : [symbol];
  });
  const rebuilt = editedClasses(part).filter((type) => {
    const [before, after] = [earlierConstructors(part, type), constructorsOf(part.resolver.evaluator, type)];
    if (!after) return false;
    if (!before) return after.some(({ callee }) => callee.parent === type && !part.workspace.counterpartOf(callee));
    // A constructor that both sides write is among the functions.
    const isWritten = (forms: Form[]) => forms.every(({ callee }) => callee.parent?.name === type.name);
    return !(isWritten(before) && isWritten(after)) && mayBreak(before, after);
  });
  return calleesOf(part, [...reshaped, ...rebuilt]);
}

/** Calls that fitted a function's parameters in base, and fit none of its signatures in head. */
function callsThatMisfit(reshaped: Callee[], search: Search): Lead[] {
  return judgeCalls(reshaped, search, (inquiry, site) => {
    const { target } = site;
    const isOnlyVersion = target.file.language?.overloads || isType(target);
    const latest = isOnlyVersion ? target : versionsOf(inquiry, target, "head").at(-1);
    return latest && judgeCall(inquiry, { ...site, target: latest });
  });
}

/** All signatures of the function, or all its overloads, on one side. */
function versionsOf({ workspace }: Inquiry | Part, symbol: CodeSymbol, side: Side): CodeSymbol[] {
  const file = symbol.file.side === side ? symbol.file : workspace.counterpart(symbol.file);
  const name = qualifiedName(symbol);
  return (
    file?.symbolsNamed(symbol.name).filter((other) => other.kind === "function" && qualifiedName(other) === name) ?? []
  );
}

/** A function inside another is known only once the body round it is parsed, which finding its counterpart does. */
function earlierSignatures(inquiry: Inquiry, symbol: CodeSymbol): CodeSymbol[] {
  inquiry.workspace.counterpartOf(symbol);
  return versionsOf(inquiry, symbol, "base");
}

function earlierConstructors({ workspace, resolver }: Inquiry | Part, type: CodeSymbol): Form[] | undefined {
  const inBase = (one: CodeSymbol) => (one.file.side === "head" && workspace.counterpartOf(one)) || one;
  return constructorsOf(resolver.evaluator, type, inBase);
}

function mayBreak(before: Form[], after: Form[]): boolean {
  return !before.every((earlier) => after.some((form) => takesAllOf(earlier, form)));
}

/** Optional parameters at the end break nobody, and are the commonest change, so they need no search. */
function takesAllOf({ parameters: before }: Form, { parameters: after }: Form): boolean {
  const shapeOf = (one?: CodeSymbol) => [one?.name, one?.rest, one?.isByName, one?.isByPosition].join();
  return (
    before.every((one, at) => shapeOf(one) === shapeOf(after[at]) && (!one.optional || after[at]?.optional)) &&
    after.slice(before.length).every(({ optional, rest }) => optional || rest)
  );
}

function judgeCall(inquiry: Inquiry, { file, reference, target }: CallSite): Suspicion | undefined {
  const { call, line } = reference;
  if (!call || hasUnknownCount(inquiry, call)) return undefined;
  if (ignoresArity(target.file)) return undefined;
  const { evaluator } = inquiry.resolver;
  const meant = inquiry.resolver.resolve(file, reference).map(({ symbol }) => symbol);
  const own = isType(target) ? constructorsOf(evaluator, target) : [formOf(target)];
  const misfits = (form: Form) => misfitOf(inquiry.resolver, file, reference, form);
  const [form] = own ?? [];
  const cause = form && own?.every(misfits) && misfits(form);
  if (!cause) return undefined;
  const before = isType(target) ? earlierConstructors(inquiry, target) : earlierSignatures(inquiry, target).map(formOf);
  // What a library's class took is unknown, and the call is taken to have fitted it.
  const earlier = before ? before.find((version) => !misfits(version))?.callee : target;
  // A class also resolves to the constructor that it has lost.
  const rivals = meant.filter((one) => one.kind === "function" && !(isType(target) && isConstructor(one)));
  if (!earlier || !rivals.map(formOf).every(misfits)) return undefined;
  const { callee, parameters } = form;
  const name = qualifiedName(subjectFor(target));
  const component = isType(callee) && parameters.find((one) => inquiry.edits.touches(one.file, one.line));
  return {
    file,
    line,
    cause: editedSignature(component || callee, inquiry.edits),
    subject: name,
    message: `This call of ${name} no longer fits: ${cause}`,
    evidence: callee,
    doubt: strongest(doubtsOfCall(inquiry, { file, reference, call, callee, earlier })),
  };
}

/** `f(g())` may pass several values, but no more than before unless g changed too. */
function hasUnknownCount({ added }: Inquiry, { isOpen, positional: [only, ...others] }: Call): boolean {
  if (!isOpen) return false;
  return only?.is !== "call" || others.length > 0 || added.changedNames.has(headName(only));
}
