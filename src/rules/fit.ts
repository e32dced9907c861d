// Asks whether the names of a rule mean, at a match, what they meant where the change used it.

import { isLocalName, namesMember } from "../change/meaning.ts";
import { NO_GUESSES } from "../resolve/links.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { headName, type Reference } from "../syntax/facts.ts";
import { ancestry, leavesOf, nodesOf, type Tree } from "../syntax/tree.ts";
import { lineage, type SourceFile } from "../workspace/source-file.ts";
import { qualifiedName } from "../workspace/symbols.ts";
import type { Match } from "./match.ts";
import { isAnchor } from "./rewrites.ts";
import { differenceOf, fixedLeaves, type Rule } from "./rule.ts";

export interface Fit {
  /** The new code is there already, or needs a local that the match lacks, or calls the match itself. */
  isImpossible: boolean;
  /** Some name on the left side means another definition at the match. */
  hasNamesake: boolean;
  /** The new code would work there as it stands: its names are in scope, and its function is of the same sort. */
  isInScope: boolean;
}

export function fitOf(rule: Rule, match: Match, file: SourceFile, resolver: Resolver): Fit {
  const isDone = hasInsertion(rule, match);
  if (rule.isText || isDone) return { isImpossible: isDone, hasNamesake: false, isInScope: true };
  const { base, head, holes, edits } = rule;
  const [place, model] = [match.nodes[0] as Tree, rule.before[0] as Tree];
  file.reveal([place.line]);
  const referenceOf = (source: SourceFile, { line, text }: Tree) =>
    source.referencesOn(line).find(({ name }) => name === text);
  const meaningOf = (source: SourceFile, reference?: Reference) => {
    const [target] = reference ? resolver.resolve(source, reference, NO_GUESSES) : [];
    return target && `${qualifiedName(target.symbol)} ${target.symbol.file.path}`;
  };
  const hasNamesake = fixedLeaves(rule).some((leaf) => {
    const found = match.partners.get(leaf) as Tree;
    if (!leaf.kind || isLocalName(leaf, base)) return false;
    const [was, is] = [meaningOf(base, referenceOf(base, leaf)), meaningOf(file, referenceOf(file, found))];
    return isLocalName(found, file) || (was !== is && (!namesMember(leaf) || (was !== undefined && is !== undefined)));
  });

  const written = edits.flatMap(({ after }) => after);
  const needed = nodesOf(written, (node) => !holes.has(node)).filter(
    (node) => node.kind && !node.children[0] && !holes.has(node),
  );
  const isDeclaredIn = (run: Tree[], { text }: Tree) =>
    head.symbolsNamed(text).some(({ line }) => run.some((node) => node.line <= line && line <= node.lastLine));
  const locals = needed.filter((leaf) => isLocalName(leaf, head));
  const lacking = locals.filter((leaf) => !isDeclaredIn(written, leaf) && !hasLocal(leaf.text, place));
  const scope = file.referencesOn(place.line)[0]?.scope ?? 0;
  const isKnownThere = (leaf: Tree) => {
    const reference = referenceOf(head, leaf);
    if (!reference || locals.includes(leaf)) return true;
    const [meant, isMentioned] = [meaningOf(head, reference), file.lines.some((text) => text.includes(leaf.text))];
    if (reference.receiver) return isMentioned || reference.receiver.is !== "scope";
    const isImported = head.symbolsNamed(leaf.text).length > 0;
    return meant
      ? meaningOf(file, { ...reference, scope, at: undefined }) === meant
      : !isImported || file.symbolsNamed(leaf.text).length > 0;
  };

  const gained = differenceOf(rule).gained.map(({ text }) => text);
  const isAsync = (node: Tree) =>
    functionRound(node)?.children.some((part) => /^async$/.test(leavesOf(part).at(-1)?.text ?? ""));
  const resultAt = (source: SourceFile, { line }: Tree) => headName(source.resultOf(source.symbolAt(line)?.body ?? 0));
  const writtenAt = edits[0]?.after[0] ?? model;
  const suitsFunction =
    (!gained.includes("await") || isAsync(place) === isAsync(writtenAt)) &&
    (!gained.some((word) => /^(return|yield|\?)$/.test(word)) || resultAt(file, place) === resultAt(head, writtenAt));
  return {
    isImpossible:
      lacking.some(
        ({ text }) => hasLocal(text, model) || !differenceOf(rule).lost.some((leaf) => isAnchor(leaf, base)),
      ) || lineage(file.symbolAt(place.line)).some(({ name }) => gained.includes(name)),
    hasNamesake,
    isInScope: lacking.length === 0 && suitsFunction && needed.every(isKnownThere),
  };
}

/** Keywords count only where there is nothing else: `f.Close()` does what `defer f.Close()` would. */
function hasInsertion({ shape, edits: [{ after }], head }: Rule, { nodes: [place] }: Match): boolean {
  if (shape !== "inserts" || !place) return false;
  const brought = leavesOf(after).filter((leaf) => !isLocalName(leaf, head));
  const named = brought.filter(({ kind }) => kind);
  const isStep = place.parent?.role === "block";
  const present = new Set(leavesOf((isStep && functionRound(place)) || (place.parent ?? [])).map(({ text }) => text));
  return (named.length > 0 ? named : brought).every(({ text }) => present.has(text));
}

function functionRound(node: Tree): Tree | undefined {
  return ancestry(node).find(({ role }) => role === "function");
}

/** Whether the outermost function round `place` has named it by then. */
function hasLocal(name: string, place: Tree): boolean {
  const holder = ancestry(place).findLast(({ role }) => role === "function") ?? (ancestry(place).at(-1) as Tree);
  return leavesOf(holder).some((leaf) => leaf.text === name && leaf.line <= place.lastLine && !namesMember(leaf));
}
