// Gives a call's arguments to a function's parameters.

import type { Call, Reference } from "../syntax/facts.ts";
import { wholeWord } from "../text/words.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { isConstructor, isType, parametersOf } from "../workspace/symbols.ts";
import type { Resolver } from "./resolver.ts";

/** The call without the argument, if any, that is the method's own object. */
export function ownArguments(resolver: Resolver, file: SourceFile, reference: Reference, callee: CodeSymbol): Call {
  const { name, line, receiver, call = { positional: [], keywords: [] } } = reference;
  // `module.Type(x)` runs the constructor without naming it, and passes no object.
  if (callee.reach !== "member" || (isConstructor(callee) && name !== callee.name)) return call;
  const { lookup } = resolver.evaluator;
  const isPassed = file.language?.passesReceiver?.({
    text: file.line(line),
    word: wholeWord(name),
    isThroughType: lookup.follow(lookup.named(receiver, file)).some(isType),
    receiver: callee.file.symbolsIn(callee.body ?? -1).find(({ isReceiver }) => isReceiver)?.name,
  });
  return isPassed ? { ...call, positional: call.positional.slice(1) } : call;
}

/** The parameters for which the call gives an argument. */
export function passedBy({ positional, keywords }: Call, callee: CodeSymbol): CodeSymbol[] {
  return parametersOf(callee).filter(({ name }, index) => index < positional.length || keywords.includes(name));
}

/** Why the arguments do not suit the parameters, if they do not. */
export function misfit(call: Call, callee: CodeSymbol): string | undefined {
  const parameters = parametersOf(callee);
  const named = parameters.filter(({ rest }) => !rest);
  const passed = passedBy(call, callee);
  const missing = named.find((parameter) => !parameter.optional && !passed.includes(parameter));
  if (missing) return `it does not pass ${missing.name}`;
  if (named.length < parameters.length) return undefined;
  const unknown = call.keywords.find((keyword) => !named.some(({ name }) => name === keyword));
  if (unknown) return `there is no parameter ${unknown}`;
  const count = call.positional.length;
  return count > named.length ? `it passes ${count} where ${named.length} are taken` : undefined;
}
