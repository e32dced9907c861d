// Finds the definitions that seem to lack what the added lines ask of them: a member, an export or a parameter.

import type { Change } from "../change/change.ts";
import { codeLinesOf } from "../change/edit-set.ts";
import { firstOfEachKey, unique } from "../collections.ts";
import { acceptsCount } from "../resolve/binding.ts";
import { isFunction } from "../resolve/evaluator.ts";
import type { Reference } from "../syntax/facts.ts";
import type { Place } from "../workspace/source-file.ts";
import type { Trees } from "../workspace/trees.ts";
import type { Hint } from "./hint.ts";

const MAX_LINES = 1000;

interface Gaps {
  hints: Hint[];
  /** Names that the added lines use, and that nothing in the repository defines. */
  undefinedNames: string[];
}

export function gapsOf(change: Change, trees: Trees): Gaps {
  const { edits, resolver } = change;
  const uses = edits.files
    .flatMap((edited) =>
      codeLinesOf(edited, "head").flatMap((line) => (edited.head ? { file: edited.head, line } : [])),
    )
    .slice(0, MAX_LINES)
    .flatMap((from) => from.file.referencesOn(from.line).map((reference) => ({ from, reference })));
  // A name that only the changed files hold, and hardly at all before, is unlikely to come from a library.
  const isNew = (name: string) =>
    [...trees.mentions(name).keys()].every((path) => {
      const edited = edits.fileAt(path);
      return edited && !trees.before.files.get(edited.change.basePath ?? "")?.bytes.includes(name);
    });
  const unresolved = uses.filter(({ from, reference }) =>
    resolver.resolve(from.file, reference).every(({ confidence }) => confidence < 1),
  );
  const hints = [
    ...uses.flatMap(({ from, reference }) => lackingParameters(change, from, reference)),
    ...unresolved.flatMap(({ from, reference }) =>
      lackingMember(change, trees, from, reference, isNew(reference.name)),
    ),
  ];
  return {
    hints: firstOfEachKey(hints, ({ path, line, names }) => `${names} ${line} ${path}`),
    undefinedNames: unique(unresolved.map(({ reference }) => reference.name)).filter(isNew),
  };
}

function lackingParameters({ resolver }: Change, from: Place, reference: Reference): Hint[] {
  const { call, name } = reference;
  const targets = resolver.resolve(from.file, reference).filter(({ confidence }) => confidence === 1);
  const functions = targets
    .map(({ symbol }) => symbol)
    .filter(({ kind, file }) => kind === "function" && file.side === "head");
  if (!call || call.isOpen || functions.some((symbol) => acceptsCount(symbol, call))) return [];
  return functions.map((symbol) => ({
    kind: "gap",
    from,
    path: symbol.file.path,
    line: symbol.line,
    lastLine: symbol.end,
    names: [name],
    symbol,
    strength: 1,
    measures: { isParameter: 1 },
  }));
}

function lackingMember({ resolver }: Change, trees: Trees, from: Place, reference: Reference, isNew: boolean): Hint[] {
  const { name, receiver, usage } = reference;
  return resolver.evaluator.valuesOf(receiver, from.file).flatMap((owner): Hint | [] => {
    if (owner.is !== "module" && (owner.is !== "scope" || (isFunction(owner) && usage !== "keyword"))) return [];
    const path = owner.is === "module" ? owner.path : owner.file.path;
    if (!trees.after.files.has(path) || (!isNew && trees.mentions(name).has(path))) return [];
    const scope = owner.is === "scope" ? owner.file.scope(owner.scope) : undefined;
    return {
      kind: "gap",
      from,
      path,
      line: scope?.start || 1,
      lastLine: scope?.end || Infinity,
      names: [name],
      strength: (isNew ? 0.8 : 0.3) - (scope ? 0 : 0.1),
      measures: { isNew: Number(isNew), isCall: Number(usage === "call") },
    };
  });
}
