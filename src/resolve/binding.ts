// Gives a call's arguments to a function's parameters.

import type { Call, Reference } from "../syntax/facts.ts";
import { wholeWord } from "../text/words.ts";
import { readSignature } from "../workspace/signature.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { isConstructor, isType, parametersOf } from "../workspace/symbols.ts";
import type { Evaluator } from "./evaluator.ts";

/** The call without the argument, if any, that is the method's own object. */
export function ownArguments({ lookup }: Evaluator, file: SourceFile, reference: Reference, callee: CodeSymbol): Call {
  const { name, line, receiver, call = { positional: [], keywords: [] } } = reference;
  // `module.Type(x)` runs the constructor without naming it, and passes no object.
  if (callee.reach !== "member" || (isConstructor(callee) && name !== callee.name)) return call;
  const isPassed = file.language?.binding?.passesReceiver?.({
    text: file.line(line),
    word: wholeWord(name),
    isBare: !receiver,
    isThroughType: lookup.follow(lookup.named(receiver, file)).some(isType),
    receiver: callee.file.symbolsIn(callee.body ?? -1).find(({ isReceiver }) => isReceiver)?.name,
  });
  return isPassed ? { ...call, positional: call.positional.slice(1) } : call;
}

/** The parameters for which the call gives an argument. A block after the call goes to the last one. */
function passedBy({ positional, keywords, endsInBlock }: Call, parameters: CodeSymbol[]): CodeSymbol[] {
  // C# and Kotlin let a named argument stand in its own turn, before unnamed ones.
  const inTurn = parameters
    .filter(({ name, isByName, isByPosition }) => !isByName && (isByPosition || !keywords.includes(name)))
    .slice(0, positional.length - Number(endsInBlock ?? false));
  const byName = parameters.filter(({ name, isByPosition }) => !isByPosition && keywords.includes(name));
  return [...inTurn, ...byName, ...(endsInBlock ? parameters.slice(-1) : [])];
}

/** Whether the number of arguments suits. It is all that tells overloads apart where no types are known. */
export function acceptsCount(callee: CodeSymbol, { positional, keywords }: Call): boolean {
  const parameters = parametersOf(callee);
  const given = positional.length + keywords.length;
  const required = parameters.filter(({ optional, rest }) => !optional && !rest).length;
  return given >= required && (given <= parameters.length || parameters.some(({ rest }) => rest));
}

/** Why the arguments do not suit the parameters, if they do not. */
export function misfit(call: Call, callee: CodeSymbol, parameters = parametersOf(callee)): string | undefined {
  if (callee.file.language?.binding?.skipsByLabel && acceptsCount(callee, call)) return undefined;
  const passed = passedBy(call, parameters);
  const missing = parameters.filter((one) => !one.rest && !one.optional && !passed.includes(one));
  if (missing.length > countOmissible(callee))
    return `it does not pass ${missing[0]?.name}${missing[0]?.isByName ? " by name" : ""}`;
  const unknown = call.keywords.find((keyword) => !parameters.some(({ name, rest }) => rest || name === keyword));
  if (unknown) return `there is no parameter ${unknown}`;
  const inTurn = parameters.filter(({ isByName }) => !isByName);
  const count = call.positional.length;
  if (count <= inTurn.length || inTurn.some(({ rest }) => rest)) return undefined;
  return `it passes ${count} where ${inTurn.length} are taken${inTurn.length < parameters.length ? " by position" : ""}`;
}

function countOmissible(callee: CodeSymbol): number {
  const omissible = callee.file.language?.binding?.omissible;
  return omissible
    ? readSignature(callee).parameters.filter(({ type, isOptional }) => !isOptional && omissible.test(type)).length
    : 0;
}
