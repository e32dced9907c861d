// The check for calls that take as many results as a function used to give, and no longer gives.

import { lexemesOf, listAfter } from "../../text/lexemes.ts";
import { linesFrom } from "../../text/lines.ts";
import { plural } from "../../text/wording.ts";
import { readSignature } from "../../workspace/signature.ts";
import type { CodeSymbol } from "../../workspace/source-file.ts";
import { qualifiedName } from "../../workspace/symbols.ts";
import type { Lead } from "../lead.ts";
import { editedSignature } from "../shared/causes.ts";
import { type Callee, type CallSite, calleesOf, judgeCalls } from "./inspection/calls.ts";
import type { FindingCheck, Part, Search } from "./inspection/inquiry.ts";

const MAX_CALL_LINES = 30;

export const staleResults: FindingCheck<Callee> = { kind: "stale-caller", read: recountedIn, seek: callsThatMiscount };

/** The functions that give another number of results than they did. */
function recountedIn(part: Part): Callee[] {
  const recounted = [...part.edits.symbols.values()].flatMap(({ symbol, status }) => {
    const isCounted = status === "modified" && symbol.kind === "function" && symbol.file.language?.checks.results;
    const earlier = isCounted ? part.workspace.counterpartOf(symbol) : undefined;
    return earlier?.kind === "function" && resultsGiven(earlier) !== resultsGiven(symbol) ? symbol : [];
  });
  return calleesOf(part, recounted);
}

function callsThatMiscount(recounted: Callee[], search: Search): Lead[] {
  return judgeCalls(recounted, search, ({ workspace, resolver, edits }, site) => {
    const { file, reference, target } = site;
    const earlier = workspace.counterpartOf(target);
    if (reference.usage !== "call" || !earlier) return undefined;
    const [was, is] = [resultsGiven(earlier), resultsGiven(target)];
    // A variant for another platform may still give the old number.
    const isOnlyMeaning = () => resolver.resolve(file, reference).every((meant) => resultsGiven(meant.symbol) === is);
    if (resultsTaken(site) !== was || !isOnlyMeaning()) return undefined;
    const name = qualifiedName(target);
    const message = `This call of ${name} no longer fits: it takes ${plural(was, "result")} of ${is}`;
    const cause = editedSignature(target, edits);
    return { file, line: reference.line, cause, subject: name, message, evidence: target };
  });
}

function resultsGiven(symbol: CodeSymbol): number {
  return symbol.file.language?.checks.results?.given(lexemesOf([readSignature(symbol).result])) ?? 0;
}

function resultsTaken({ file, reference: { line }, target }: CallSite): number | undefined {
  // The call ends on the first line at which its parentheses close.
  for (const last of linesFrom(line, line + MAX_CALL_LINES)) {
    const lexemes = lexemesOf(linesFrom(line, last).map((at) => file.codeOn(at)));
    if (lexemes.filter((lexeme) => lexeme === target.name).length > 1 && last === line) return undefined;
    const call = listAfter(target.name, [...lexemes, ";"]);
    if (call && call.after.length > 0) return file.language?.checks.results?.taken(call.before, call.after);
  }
  return undefined;
}
