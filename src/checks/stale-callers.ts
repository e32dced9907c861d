// The check for calls that no longer fit a function whose parameters changed.

import { unique } from "../collections.ts";
import { misfit, ownArguments } from "../resolve/binding.ts";
import { subjectFor } from "../resolve/users.ts";
import { type Call, headName } from "../syntax/facts.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { parametersOf, qualifiedName } from "../workspace/symbols.ts";
import type { Side } from "../workspace/trees.ts";
import { editedSignature } from "./causes.ts";
import { doubtsOfCall } from "./doubts/calls.ts";
import { strongest } from "./doubts/doubt.ts";
import { type Callee, type CallSite, calleesOf, judgeCalls } from "./inspection/calls.ts";
import type { Inquiry, Part, Search } from "./inspection/inquiry.ts";
import type { Lead } from "./lead.ts";

/** The functions whose parameters changed in a way that may break a call. */
export function reshapedIn(part: Part): Callee[] {
  const changed = [...part.edits.symbols.keys()].filter(({ kind, body }) => kind === "function" && body !== undefined);
  const latest = unique(changed.flatMap((symbol) => versionsOf(part, symbol, "head").slice(-1)));
  const reshaped = latest.flatMap((symbol) => {
    const [before, after] = [versionsOf(part, symbol, "base"), versionsOf(part, symbol, "head")];
    const shapes = after.map(shapeOf);
    if (before.every((version) => shapes.includes(shapeOf(version)))) return [];
    if (after.some((version) => before.every((earlier) => onlyWidens(earlier, version)))) return [];
    return symbol.file.language?.overloads ? after : [symbol];
  });
  return calleesOf(part, reshaped);
}

/** Calls that fitted a function's parameters in base, and fit none of its signatures in head. */
export function staleCallers(reshaped: Callee[], search: Search): Lead[] {
  return judgeCalls(reshaped, search, (inquiry, site) => {
    const { target } = site;
    const latest = target.file.language?.overloads ? target : versionsOf(inquiry, target, "head").at(-1);
    return latest && findingFor(inquiry, { ...site, target: latest });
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
function earlierVersions(inquiry: Inquiry, symbol: CodeSymbol): CodeSymbol[] {
  inquiry.workspace.counterpartOf(symbol);
  return versionsOf(inquiry, symbol, "base");
}

function shapeOf(symbol: CodeSymbol): string {
  return parametersOf(symbol)
    .map(({ name, optional, rest }) => `${name}${optional ? "?" : ""}${rest ? "*" : ""}`)
    .join();
}

/** Optional parameters at the end break nobody, and are the commonest change, so they need no search. */
function onlyWidens(before: CodeSymbol, after: CodeSymbol): boolean {
  const added = parametersOf(after).slice(parametersOf(before).length);
  return (
    shapeOf(after).startsWith(shapeOf(before)) &&
    added.length > 0 &&
    added.every(({ optional, rest }) => optional || rest)
  );
}

function findingFor(inquiry: Inquiry, { file, reference, target }: CallSite): Lead | undefined {
  const { call, line } = reference;
  if (!call || hasUnknownCount(inquiry, call)) return undefined;
  if (target.file.language?.checks.ignoresArity?.test(target.file.path)) return undefined;
  const meant = inquiry.resolver
    .resolve(file, reference)
    .map(({ symbol }) => symbol)
    .filter(({ kind }) => kind === "function");
  const misfitOf = (callee: CodeSymbol) =>
    misfit(ownArguments(inquiry.resolver.evaluator, file, reference, callee), callee);
  const cause = misfitOf(target);
  const earlier = cause && earlierVersions(inquiry, target).find((version) => !misfitOf(version));
  if (!cause || !earlier || !meant.every(misfitOf)) return undefined;
  const name = qualifiedName(subjectFor(target));
  return {
    kind: "stale-caller",
    rule: "stale-caller",
    file,
    line,
    cause: editedSignature(target, inquiry.edits),
    subject: name,
    message: `This call of ${name} no longer fits: ${cause}`,
    evidence: target,
    doubt: strongest(doubtsOfCall(inquiry, { file, reference, call, callee: target, earlier })),
  };
}

/** `f(g())` may pass several values, but no more than before unless g changed too. */
function hasUnknownCount({ added }: Inquiry, { isOpen, positional: [only, ...others] }: Call): boolean {
  if (!isOpen) return false;
  return only?.is !== "call" || others.length > 0 || added.changedNames.has(headName(only));
}
