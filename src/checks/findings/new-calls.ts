// The check for calls that the change writes, and that do not fit a definition which it may have left alone, or have none.

import { unique } from "../../collections.ts";
import { NO_GUESSES } from "../../resolve/links.ts";
import { headName, type Reference } from "../../syntax/facts.ts";
import { linesFrom } from "../../text/lines.ts";
import type { CodeSymbol, SourceFile } from "../../workspace/source-file.ts";
import { isType, qualifiedName, subjectFor } from "../../workspace/symbols.ts";
import type { Lead } from "../lead.ts";
import { ignoresArity } from "../shared/language-traits.ts";
import { doubtsOfNewCall } from "./doubts/calls.ts";
import { strongest } from "./doubts/doubt.ts";
import { misfitOf } from "./inspection/calls.ts";
import { constructorsOf, formOf } from "./inspection/constructors.ts";
import { editedSourceIn } from "./inspection/edited.ts";
import type { FindingCheck, Inquiry, Search, Suspicion } from "./inspection/inquiry.ts";
import { missingMethod } from "./unresolved/missing-methods.ts";

/** How far above an edited argument its call may start. */
const MAX_CALL_LINES = 30;

export const newCalls: FindingCheck<string> = { kind: "stale-caller", read: editedSourceIn, seek: judgeNewCalls };

/** A new call that seems not to fit is nearly always misread by us, so short of proof it raises nothing. */
function judgeNewCalls(paths: string[], search: Search): Lead[] {
  return search([{ name: "new calls", paths, isBestEffort: true }], (inquiry, file) => {
    const edited = inquiry.edits.fileOf(file);
    if (!edited) return [];
    const spans = edited.change.hunks.map(
      ({ headStart, added }) => [headStart, headStart + Math.max(0, added - 1)] as const,
    );
    file.reveal(spans.flatMap(([first, last]) => linesFrom(first, last)));
    const calls = spans.flatMap(([first, last]) =>
      linesFrom(first - MAX_CALL_LINES, last)
        .flatMap((line) => file.referencesOn(line))
        .filter(({ call }) => call && !call.isOpen && (call.lastLine ?? 0) >= first),
    );
    return unique(calls).flatMap((reference) => {
      const meant = inquiry.resolver.certain(file, reference, NO_GUESSES);
      if (meant.length > 0) return judgeCall(inquiry, file, reference, meant) ?? [];
      return (edited.added.has(reference.line) && missingMethod(inquiry, file, reference)) || [];
    });
  });
}

function judgeCall(
  inquiry: Inquiry,
  file: SourceFile,
  reference: Reference,
  meant: CodeSymbol[],
): Suspicion | undefined {
  const { workspace, resolver } = inquiry;
  const { call, line, name } = reference;
  const [target] = meant;
  // Where labels may be skipped, a block after the call is too often misread for proof.
  if (file.language?.binding?.skipsByLabel || ignoresArity(file)) return undefined;
  if (!call || !target || ignoresArity(target.file)) return undefined;
  // A variable may hold any function, and a getter's result is what is called.
  const isPlain = meant.every(
    ({ kind, value, file: home }) =>
      home.side === "head" && (kind === "class" || kind === "function") && value?.is === "scope",
  );
  const forms = isType(target) ? constructorsOf(resolver.evaluator, target) : [];
  if (!isPlain || !forms) return undefined;
  const all = [...forms, ...meant.filter((one) => !isType(one)).map(formOf)];
  const causes = all.map((form) => misfitOf(resolver, file, reference, form));
  const callee = all[0]?.callee;
  if (!callee || !causes.every(Boolean)) return undefined;
  const isOld = workspace
    .counterpart(file)
    ?.referencesTo(name)
    .some((use) => shapeOf(use) === shapeOf(reference));
  if (isOld || strongest(doubtsOfNewCall(inquiry, { file, reference, call, callee, earlier: callee }, target)))
    return undefined;
  const subject = qualifiedName(subjectFor(target));
  const message = `This call of ${subject} does not fit: ${causes[0]}`;
  return { file, line, subject, message, evidence: callee };
}

function shapeOf({ receiver, call }: Reference): string {
  return [headName(receiver), call?.positional.length, call?.keywords.toSorted()].join();
}
