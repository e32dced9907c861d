// What else a bare call may belong to: a receiver that the code round it has, or a library whose members are imported.

import type { Value } from "../../../resolve/values.ts";
import { headName, type Reference, type Scope } from "../../../syntax/facts.ts";
import { linesFrom } from "../../../text/lines.ts";
import type { CodeSymbol, SourceFile } from "../../../workspace/source-file.ts";
import { parametersOf, scopeKey } from "../../../workspace/symbols.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { type Doubts, possible } from "./doubt.ts";
import { ancestryOf } from "./holders.ts";

/** How far above a lambda the call that takes it may start. */
const MAX_CALL_LINES = 10;

/** The nearest scope that has the name wins, so only those between the call and its callee count. */
export function doubtsOfBareCall(inquiry: Inquiry, file: SourceFile, call: Reference, callee: CodeSymbol): Doubts {
  if (call.receiver || !file.language?.overloads) return [];
  const doubts: Doubts = [];
  for (let scope = file.scope(call.scope); scope.id > 0; scope = file.scope(scope.parent)) {
    if (callee.file === file && callee.scope === scope.id) return doubts;
    const receivers = receiversIn(inquiry, file, scope);
    const ancestries = receivers?.flatMap((type) => (type.is === "scope" ? ancestryOf(inquiry, type) : [])) ?? [];
    if (ancestries.some(({ types }) => types.map(scopeKey).includes(scopeKey(callee)))) return doubts;
    const unseen = receivers && ancestries.length === 0 && (headName(scope.owner) || "its receiver");
    // A type's name is seldom a method's too.
    const rival = /^[A-Z]/.test(call.name) ? undefined : unseen || ancestries.find(({ foreign }) => foreign)?.foreign;
    doubts.push(
      rival && possible(`it means a member of ${rival}`),
      /^[^A-Z]/.test(call.name) && mayHaveReceiver(inquiry, file, scope) && possible("the lambda's receiver takes it"),
    );
  }
  return [...doubts, importsRival(inquiry, file, call, callee) && possible("an imported library takes it")];
}

/** The types whose members this scope lets code name bare. Undefined if it has none, and empty if we cannot see them. */
function receiversIn({ resolver }: Inquiry, file: SourceFile, { id, kind, owner }: Scope): Value[] | undefined {
  if (kind === "class") return [{ is: "scope", file, scope: id }];
  return owner && file.language?.lendsMembers?.isBare ? resolver.evaluator.valuesOf(owner, file) : undefined;
}

/** Only the function that takes a lambda says whether it has a receiver. */
function mayHaveReceiver({ resolver }: Inquiry, file: SourceFile, { id, kind, parent, start }: Scope): boolean {
  const rules = file.language?.checks.lambdaReceivers;
  // A getter or an initialiser has no name either, but a lambda has at least its implicit parameter.
  const isLambda =
    kind === "function" && !file.opener(id) && file.symbolsIn(id).some((one) => one.kind === "parameter");
  if (!rules || !isLambda) return false;
  const takers = linesFrom(start - MAX_CALL_LINES, start)
    .flatMap((line) => file.referencesOn(line))
    .filter(({ call, scope, line }) => call?.endsInBlock && scope === parent && (call.lastLine ?? line) >= start);
  const givesNone = (taker: CodeSymbol) => {
    const last = parametersOf(taker).at(-1);
    return last !== undefined && rules.plainParameter.test(taker.file.line(last.line));
  };
  const isPlain = (taker: Reference) => {
    const meant = resolver.resolve(file, taker).filter(({ confidence }) => confidence === 1);
    return meant.length > 0 ? meant.every(({ symbol }) => givesNone(symbol)) : rules.plainTakers.has(taker.name);
  };
  return takers.length === 0 || !takers.every(isPlain);
}

/** The members that several imports bring in under one name are overloads of each other. */
function importsRival({ resolver }: Inquiry, file: SourceFile, { name }: Reference, callee: CodeSymbol): boolean {
  const { evaluator } = resolver;
  const mark = file.language?.checks.memberImport;
  if (!mark || callee.file === file) return false;
  const imports = file.lines.filter((text) => mark.test(text));
  const unseen = file.wildcards
    .filter((term) => evaluator.valuesOf(term, file).every(({ is }) => is !== "scope" && is !== "module"))
    .map(headName);
  return (
    unseen.some((type) => type !== "" && imports.some((text) => text.includes(type))) ||
    file.declared(0, name, "lexical").some((one) => evaluator.lookup.follow([one]).length === 0)
  );
}
