// The methods that an interface or an abstract type demands, and whether a type has them.

import type { ScopeValue } from "../../../resolve/values.ts";
import { headName } from "../../../syntax/facts.ts";
import type { CodeSymbol } from "../../../workspace/source-file.ts";
import { qualifiedName } from "../../../workspace/symbols.ts";
import { strongest } from "../doubts/doubt.ts";
import { doubtsOfImplementer } from "../doubts/implementers.ts";
import type { Inquiry, Suspicion } from "./inquiry.ts";

/** In an ordinary class, a method with no body only has it elsewhere. */
export function isOwed(method: CodeSymbol): boolean {
  const { parent, file } = method;
  const isMarkedAlone = file.language?.checks.abstractByOmission && !file.language.prototypes;
  return isDemand(method) && Boolean(parent?.isInterface || parent?.abstract || isMarkedAlone);
}

export function isAbstract({ file, scope }: ScopeValue): boolean {
  const opener = file.opener(scope);
  return (
    !file.language?.implicitInterfaces &&
    Boolean(opener?.abstract || opener?.isInterface || file.symbolsIn(scope).some(isDemand))
  );
}

export function has(inquiry: Inquiry, type: ScopeValue, { name }: CodeSymbol): boolean {
  return membersOf(inquiry, type, name).some(({ abstract, file }) => !abstract && file.side === "head");
}

export function nameOf({ file, scope }: ScopeValue): string {
  return file.opener(scope)?.name ?? (headName(file.scope(scope).owner) || "This class");
}

export function isDemand({ kind, value, abstract, optional, reach, file, line }: CodeSymbol): boolean {
  return (
    (kind === "function" || (kind === "field" && value?.is === "scope")) &&
    abstract === true &&
    !optional &&
    reach === "member" &&
    !file.language?.checks.optionalMethod?.test(file.line(line))
  );
}

function membersOf({ resolver: { evaluator } }: Inquiry, type: ScopeValue, name: string): CodeSymbol[] {
  const { lookup } = evaluator;
  const { kind, owner } = type.file.scope(type.scope);
  // An extension may leave the method to the type's body, or to another extension.
  const whole =
    kind === "extension" && !type.file.language?.checks.implementsApart ? evaluator.valuesOf(owner, type.file) : [];
  return [...[type, ...whole].flatMap((one) => lookup.members(one, name)), ...lookup.inherited(type, name)];
}

export function lackOf(inquiry: Inquiry, type: ScopeValue, method: CodeSymbol): Suspicion {
  const { file, scope } = type;
  return {
    file,
    line: file.opener(scope)?.line ?? file.scope(scope).start,
    subject: qualifiedName(method),
    message: `${nameOf(type)} lacks ${qualifiedName(method)}`,
    evidence: method,
    doubt: strongest(doubtsOfImplementer(inquiry, type, method)),
  };
}
