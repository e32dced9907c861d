// The ways in which a class can be made: by the constructors that it writes or inherits, and those that nobody writes.

import type { Evaluator } from "../../../resolve/evaluator.ts";
import type { ScopeValue } from "../../../resolve/values.ts";
import { headName } from "../../../syntax/facts.ts";
import type { CodeSymbol } from "../../../workspace/source-file.ts";
import { isType, parametersOf } from "../../../workspace/symbols.ts";

const MAX_SUPERTYPES = 10;

/** One list of parameters that a call may fit. For a constructor that nobody wrote, the callee is the class. */
export interface Form {
  callee: CodeSymbol;
  parameters: CodeSymbol[];
}

export function formOf(callee: CodeSymbol): Form {
  return { callee, parameters: parametersOf(callee) };
}

export function bodyOf({ file, body = 0 }: CodeSymbol): ScopeValue {
  return { is: "scope", file, scope: body };
}

export function componentsOf({ file, body = -1, isRecord }: CodeSymbol): CodeSymbol[] {
  return isRecord ? file.symbolsIn(body).filter(({ isComponent }) => isComponent) : [];
}

/** Undefined unless all are known. `versionOf` may put each class that is met back to what it was. */
export function constructorsOf(
  evaluator: Evaluator,
  type: CodeSymbol,
  versionOf = (one: CodeSymbol) => one,
): Form[] | undefined {
  const { language } = type.file;
  const writtenIn = ({ file, body = -1 }: CodeSymbol) => file.declared(body, language?.constructorName ?? "", "member");
  const chain: CodeSymbol[] = [];
  let next: CodeSymbol | "none" | "unknown" = type;
  while (typeof next === "object" && chain.length < MAX_SUPERTYPES) {
    const one: CodeSymbol = versionOf(next);
    if (hidesConstructor(one) || writtenIn(one).some(({ kind }) => kind !== "function")) return undefined;
    const written = writtenIn(one).map(formOf);
    // Where constructors overload, none is inherited.
    if (language?.overloads)
      return one.isRecord || written.length === 0
        ? [{ callee: one, parameters: componentsOf(one) }, ...written]
        : written;
    if (written.length > 0 && !chain.some(({ isRecord }) => isRecord)) return written;
    chain.unshift(one);
    next = superclassOf(evaluator, one);
  }
  if (next !== "none") return undefined;
  // A field that is declared again keeps its first place.
  const byName = new Map(chain.flatMap(componentsOf).map((field) => [field.name, field]));
  return [{ callee: versionOf(type), parameters: [...byName.values()] }];
}

/** A companion of the same name is read with it. */
function hidesConstructor({ name, kind, body, file }: CodeSymbol): boolean {
  const mark = file.language?.checks.hidesConstructor;
  if (!mark || kind !== "class" || body === undefined) return true;
  const parts = file.symbolsNamed(name).filter(isType);
  return parts.some(({ start, end }) => mark.test(file.lines.slice(start - 1, end).join("\n")));
}

/** Unknown when it is a library's, or one of several. */
function superclassOf(evaluator: Evaluator, { file, body = 0 }: CodeSymbol): CodeSymbol | "none" | "unknown" {
  const bases = file.scope(body).bases.filter((base) => !file.language?.library.markers?.has(headName(base)));
  const classes = bases
    .map((base) => {
      const [value, other] = evaluator.valuesOf(base, file);
      return value?.is === "scope" && !other ? value.file.opener(value.scope) : undefined;
    })
    .filter((one) => !one?.isInterface);
  return classes.length === 0 ? "none" : (classes.length === 1 && classes[0]) || "unknown";
}
