// A function that is stored under a declared type is called as that type says, and may ignore the last arguments.

import { acceptsCount } from "../../../resolve/binding.ts";
import { isFunction } from "../../../resolve/evaluator.ts";
import { CALL_SIGNATURE } from "../../../resolve/lookup.ts";
import { type Call, headName, type Reference, type Term } from "../../../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../../../workspace/source-file.ts";
import { parametersOf } from "../../../workspace/symbols.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { type Doubts, LIKELY, possible } from "./doubt.ts";

const MAX_FORWARDS = 4;

/** The type of an expression, and the variable or field whose declaration gives it. */
interface Declared {
  type: Term;
  holder: CodeSymbol;
}

export function doubtsFromDeclaredType(
  inquiry: Inquiry,
  { file, reference, call, callee }: { file: SourceFile; reference: Reference; call: Call; callee: CodeSymbol },
): Doubts {
  const { name, receiver, scope } = reference;
  const called: Term = receiver ? { is: "member", of: receiver, name } : { is: "name", name, scope };
  const declared = file.language?.checks.callsByDeclaredType && declaredTypeOf(inquiry, called, file);
  if (!declared) return [];
  const signatures = signaturesOf(inquiry, declared).map(({ file: home, scope: body }) => ({
    ...callee,
    file: home,
    body,
  }));
  const required = parametersOf(callee).filter(({ optional, rest }) => !optional && !rest).length;
  // A function that needs more than its type passes is a break in itself.
  if (signatures.length > 0)
    return signatures.map((one) => acceptsCount(one, call) && parametersOf(one).length >= required && LIKELY);
  const { holder } = declared;
  const earlier = inquiry.workspace.counterpartOf(holder) ?? holder;
  const isSameType = headName(earlier.declaredType) === headName(holder.declaredType);
  const isSurplus = call.positional.length >= required;
  return [isSameType && isSurplus ? LIKELY : possible(`the type of ${holder.name} takes the call`)];
}

/** The outermost declaration decides: in `api.total`, that of `api`. */
function declaredTypeOf(
  inquiry: Inquiry,
  term: Term | undefined,
  file: SourceFile,
  forwards = 0,
): Declared | undefined {
  if (term?.is === "member" || term?.is === "index") {
    const outer = declaredTypeOf(inquiry, term.of, file, forwards);
    if (outer) return { ...outer, type: { ...term, of: outer.type } };
  }
  const { lookup } = inquiry.resolver.evaluator;
  const [holder] = term?.is === "scope" ? [file.opener(term.scope)] : lookup.follow(lookup.named(term, file));
  if (holder?.declaredType) return { type: holder.declaredType, holder };
  return holder && forwards < MAX_FORWARDS
    ? declaredTypeOf(inquiry, holder.value, holder.file, forwards + 1)
    : undefined;
}

/** None for a library's type. */
function signaturesOf({ resolver: { evaluator } }: Inquiry, { type, holder }: Declared) {
  return evaluator
    .valuesOf(type, holder.file)
    .flatMap((value) => [value, ...evaluator.valuesOfSymbols(evaluator.lookup.members(value, CALL_SIGNATURE))])
    .filter((value) => value.is === "scope")
    .filter(isFunction);
}
