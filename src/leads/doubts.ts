// The ways in which a name may be supplied where we cannot look. A false alarm costs more than a miss,
// so any of these silences a finding.

import { isComment } from "../languages/line-looks.ts";
import { isFunction } from "../resolve/evaluator.ts";
import type { ScopeValue, Value } from "../resolve/values.ts";
import { headName, type Reference } from "../syntax/facts.ts";
import { linesFrom } from "../text/lines.ts";
import { wholeWord } from "../text/words.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import type { Check } from "./check.ts";

const MAX_SUPERTYPES = 40;

/** Whether a type may have members that the project's source does not show. */
export function hasHiddenMembers({ resolver: { evaluator } }: Check, type: ScopeValue): boolean {
  const types = [type];
  for (const next of types) {
    const { file, scope } = next;
    if (
      types.length > MAX_SUPERTYPES ||
      file.language?.catchAlls?.some((name) => file.declared(scope, name, "member").length > 0)
    )
      return true;
    for (const base of file.scope(scope).bases.filter((term) => !file.language?.library.markers?.has(headName(term)))) {
      const values = evaluator.valuesOf(base, file);
      if (values.length === 0 || !values.every((value) => value.is === "scope")) return true;
      types.push(...values.filter((value) => !isFunction(value)));
    }
  }
  return false;
}

/** Whether the change edits the head of a type, and so may give it a supertype that has what it loses. */
export function hasNewSupertypes({ edits }: Check, { file, scope }: ScopeValue): boolean {
  const type = file.opener(scope);
  return type !== undefined && linesFrom(type.line, type.signatureEnd).some((line) => edits.touches(file, line));
}

/** The types in which a reference's name is sought: its receiver's or, for a bare name, those round it. */
export function typesSearched({ resolver }: Check, file: SourceFile, { receiver, scope }: Reference): Value[] {
  if (receiver) return resolver.evaluator.valuesOf(receiver, file);
  const types: Value[] = [];
  for (let id = scope; id > 0 && file.language?.bareMembers === "methods"; id = file.scope(id).parent) {
    if (file.scope(id).kind === "class") types.push({ is: "scope", file, scope: id });
  }
  return types;
}

/** Whether a bare name may come from the language itself, or from a library that is imported whole. */
export function mayBeImported({ resolver }: Check, file: SourceFile, name: string): boolean {
  const isForeign = (values: Value[]) => values.length === 0 || values.some(({ is }) => is === "foreign");
  return (
    file.language?.library.globals?.has(name) ||
    file.wildcards.some((term) => isForeign(resolver.evaluator.valuesOf(term, file)))
  );
}

/** Whether an added line has the name in a way that we did not understand: inside a macro, say, or broken syntax. */
export function isAddedUnparsed({ workspace, edits }: Check, name: string): boolean {
  const word = new RegExp(wholeWord(name));
  const files = [...workspace.mentions(name).keys()].flatMap((path) => edits.fileAt(path) ?? []);
  return files.some(({ head, added }) =>
    [...added].some((line) => {
      const text = head?.line(line) ?? "";
      if (!head?.language || !text.includes(name) || isComment(text) || !word.test(text.replace(/"[^"]*"/g, "")))
        return false;
      return (
        !head.referencesOn(line).some((use) => use.name === name) &&
        !head.symbolsNamed(name).some((symbol) => symbol.line === line)
      );
    }),
  );
}

/** Whether a library's supertype may have a member like this one. */
export function mayOverride({ file, start, line }: CodeSymbol): boolean {
  const mark = file.language?.overrideMark;
  return !mark || linesFrom(start, line).some((at) => mark.test(file.line(at)));
}
