// Asks whether a match is really in the state that the change mended, or only looks so.

import { isLocalName, namesMember } from "../change/meaning.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { argumentsOf, isNamedArgument } from "../syntax/arguments.ts";
import { isTested, returnsIn } from "../syntax/flow.ts";
import {
  ancestry,
  areSame,
  childAt,
  functionsRound,
  isStatement,
  leavesOf,
  nodesOf,
  siblingOf,
  type Tree,
} from "../syntax/tree.ts";
import { mentionsOf, needsValue } from "../syntax/value-use.ts";
import { lineage, type SourceFile } from "../workspace/source-file.ts";
import type { Match } from "./match.ts";
import { isAnchor } from "./rewrites.ts";
import { differenceOf, fixedLeaves, gains, newCodeOf, type Rule } from "./rule.ts";
import { hasLocal, lackingLocals, lacksNewMember, meaningAt } from "./scope.ts";
import { isAssignedTo } from "./surroundings.ts";

const RELEASES = /^(defer|using|close|dispose|free|release)$/i;
const NULL_TEST = /^([()!]|[=!]==?|is|not|null|nil\??|\.|None|NULL|nullptr|undefined)$/;

/** The place has what the rule brings, or plainly must not get it. */
export function isRuledOut(rule: Rule, match: Match, file: SourceFile): boolean {
  if (isDone(rule, match)) return true;
  if (rule.isText) return false;
  const [place, model] = [match.nodes[0] as Tree, rule.before[0] as Tree];
  const { lost, gained } = differenceOf(rule);
  const dropsName = lost.some((leaf) => isAnchor(leaf, rule.base));
  // The change starts to use something that the match does not have.
  const lacksLocal = lackingLocals(rule, place).some(({ text }) => hasLocal(text, model) || !dropsName);
  const wouldCallItself = lineage(file.symbolAt(place.line)).some(({ name }) =>
    gained.some(({ text }) => text === name),
  );
  // `yaml.load(f, Loader=...)` is not the call that `yaml.safe_load(f)` replaces.
  const hasOptions = (call?: Tree) => (call && argumentsOf(call)?.some(isNamedArgument)) ?? false;
  const isOtherCall = dropsName && hasOptions(place) && !rule.uses.some(({ before }) => hasOptions(before[0]));
  const addsInVain = lost.length === 0 && (lacksNewMember(rule, place, file) || lacksOccasion(rule, place));
  return (
    lacksLocal || wouldCallItself || isOtherCall || addsInVain || (gains(rule, RELEASES) && isHandedOver(rule, match))
  );
}

/** Each of its uses comes straight after the same change of a member, which is then the reason for it. `place` does not. */
function lacksOccasion({ uses, shape }: Rule, place: Tree): boolean {
  const statementAbove = (node?: Tree) => {
    const own = ancestry(node).find(isStatement);
    return own?.parent?.children.findLast((other) => other.kind && other.end <= own.start);
  };
  const [first, ...others] = uses.map(({ before }) => statementAbove(before[0]));
  const setsMember = nodesOf(first ?? []).some((node) => isAssignedTo(node) && namesMember(node));
  const isShared = others.length > 0 && others.every((other) => areSame(other, first));
  return shape === "replaces" && setsMember && isShared && !areSame(statementAbove(place), first);
}

/** Some name on the left side means another definition at the match. */
export function hasNamesake(rule: Rule, match: Match, file: SourceFile, resolver: Resolver): boolean {
  return fixedLeaves(rule).some((leaf) => {
    if (rule.isText || !leaf.kind || isLocalName(leaf, rule.base)) return false;
    const found = match.partners.get(leaf) as Tree;
    const [was, is] = [meaningAt(leaf, rule.base, resolver), meaningAt(found, file, resolver)];
    // A member whose object is unknown may be the same one.
    return isLocalName(found, file) || (was !== is && (!namesMember(leaf) || (was !== undefined && is !== undefined)));
  });
}

function isDone(rule: Rule, match: Match): boolean {
  const place = match.nodes[0] as Tree;
  const isUnderAwait = (node: Tree) => ancestry(node).some(({ kind }) => kind.startsWith("await"));
  if (gains(rule, /^await$/) && mentionsOf(place).some((one) => one.start >= place.end && isUnderAwait(one)))
    return true;
  const guarded = rule.uses.length > 1 && localGuarded(rule, match);
  if (guarded) return !mayFailOnNull(guarded, place);
  if (rule.shape !== "inserts" && !rule.openList) return false;

  const brought = leavesOf(rule.edits[0].after).filter((leaf) => !isLocalName(leaf, rule.head));
  const named = brought.filter(({ kind }) => kind);
  const list = rule.openList && match.partners.get(rule.openList);
  const reach = list ?? ((place.parent?.role === "block" && functionsRound(place)[0]) || place.parent);
  const present = new Set(leavesOf(reach ?? []).map(({ text }) => text));
  // An argument is there whatever its value. Keywords count only alone: `f.Close()` does what `defer f.Close()` would.
  const sought = list ? named.slice(0, 1) : named.length > 0 ? named : brought;
  return sought.every(({ text }) => present.has(text));
}

/** The match's local that the rule would test for null, if all that it adds is such a guard. */
function localGuarded({ shape, edits: [{ after }], holes }: Rule, { fillings }: Match): Tree | undefined {
  const guard = shape === "inserts" ? nodesOf(after).find(({ role }) => role === "branch") : undefined;
  const [local, ...others] = leavesOf(childAt(guard, "condition") ?? []).filter(({ text }) => !NULL_TEST.test(text));
  return local && others.length === 0 ? fillings.get(holes.get(local) ?? "") : undefined;
}

/** After `place` it is used for more than being returned, and nothing tests it first. */
function mayFailOnNull(local: Tree, place: Tree): boolean {
  const later = mentionsIn(functionsRound(place)[0] ?? place.parent, local).filter(({ start }) => start >= place.end);
  const isCheck = (one: Tree) =>
    !needsValue(one) && (isTested(one) || /^(\?|&\.)/.test(leavesOf(siblingOf(one, 1) ?? [])[0]?.text ?? ""));
  const first = later.find((one) => needsValue(one) || isCheck(one));
  return first ? !isCheck(first) : later.some((one) => siblingOf(one, -1)?.text !== "return");
}

/** What the rule would release is returned, so the caller must. */
function isHandedOver(rule: Rule, { nodes: [place], fillings }: Match): boolean {
  const hole = leavesOf([...newCodeOf(rule), ...rule.before]).find((leaf) => rule.holes.has(leaf));
  const local = hole && fillings.get(rule.holes.get(hole) as string);
  const returned = nodesOf(returnsIn(functionsRound(place)[0]?.children.at(-1)), ({ role }) => role !== "call");
  return returned.some(({ role, text }) => role === "name" && text === local?.text);
}

function mentionsIn(tree: Tree | undefined, { text }: Tree): Tree[] {
  return leavesOf(tree ?? []).filter((leaf) => leaf.text === text && !namesMember(leaf));
}
