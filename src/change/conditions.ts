// Finds the parameters on which it depends whether some of a function's code runs at all.

import { firstOfEachKey } from "../collections.ts";
import { ancestry, childAt, leavesOf, partsOf, siblingOf, sourceOf, type Tree } from "../syntax/tree.ts";
import type { Declaration, Parameter } from "./declaration.ts";

/** The code runs only when this parameter is set, or only when it is not. */
export interface Condition {
  parameter: Parameter;
  whenSet: boolean;
  /** The values that the test takes for not set. `0` is one for `if limit`, and not for `if limit is not None`. */
  unset: RegExp;
}

const NOTHING = /^(false|none|null|nil|undefined|0|""|'')$/i;
const NULL = /^(none|null|nil|undefined)$/i;

/** Those that hold at every one of these nodes, which may be of either version. */
export function conditionsOf(nodes: Tree[], { parameters, body }: Declaration): Condition[] {
  const [first = [], ...others] = nodes.map(testsRound);
  const shared = first.filter((test) => others.every((found) => found.some((other) => String(other) === String(test))));
  // A parameter that the body assigns no longer says what the caller passed.
  const isAssigned = (name: string) =>
    leavesOf(body ?? []).some(
      (leaf) =>
        leaf.text === name &&
        /^[?|&]*=$/.test(siblingOf(leaf, 1)?.text ?? "") &&
        leaf.parent?.kind !== "keyword_argument",
    );
  return firstOfEachKey(shared, ([name, whenSet]) => `${name} ${whenSet}`).flatMap(([name, whenSet, unset]) => {
    const parameter = parameters.find((one) => one.name === name || `$${one.name}` === name);
    return parameter && !isAssigned(name) ? { parameter, whenSet, unset } : [];
  });
}

/** Whether this argument, or default, sets its parameter. Undefined when only a run could tell. */
export function sets(argument: string | undefined, unset: RegExp): boolean | undefined {
  const value = argument ?? "undefined";
  if (unset.test(value)) return false;
  return NOTHING.test(value) || /^(true$|\d|["'])/i.test(value) ? true : undefined;
}

type Test = [name: string, whenSet: boolean, unset: RegExp];

/** A whole `if` with no `else` counts as being under its own test. */
function testsRound(node: Tree): Test[] {
  const isOtherwise = (part: Tree) => part.field === "alternative" || siblingOf(part, -1)?.text === "else";
  const own = [node, ...partsOf(node).slice(0, 1)].filter(
    (one) => one.role === "branch" && !one.children.some(isOtherwise),
  );
  const round = ancestry(node).flatMap((part) =>
    part.parent?.role === "branch" && !isOtherwise(part) && part.field !== "condition" ? part.parent : [],
  );
  return [...own, ...round].flatMap((branch) =>
    testsIn(childAt(branch, "condition"), !branch.kind.startsWith("unless")),
  );
}

/** The plain tests that must all pass, such as `a`, `not a` and `a != nil`, for `asked` to give `answer`. */
function testsIn(asked: Tree | undefined, answer: boolean, unset = NOTHING): Test[] {
  if (!asked) return [];
  if (asked.role === "name") return [[asked.text, answer, unset]];
  const [left, middle, right] = asked.children;
  const sign = middle ? sourceOf(middle) : "";
  if (left?.text === "(") return testsIn(middle, answer, unset);
  if (left && /^(not|!)$/.test(sourceOf(left))) return testsIn(middle, !answer);
  if (/^(and|&&)$/.test(sign)) return answer ? [...testsIn(left, true), ...testsIn(right, true)] : [];
  const value = right ? sourceOf(right) : "";
  const isComparison = /^(is( not)?|[!=]==?)$/.test(sign) && /^(true|false|none|null|nil|undefined)$/i.test(value);
  if (!isComparison) return [];
  return testsIn(left, answer === (/not|!/.test(sign) === NOTHING.test(value)), unsetBeside(sign, value));
}

/** The values that count as not set in a comparison with this one. */
function unsetBeside(sign: string, value: string): RegExp {
  if (/^true$/i.test(value)) return NOTHING;
  if (/^(is|[!=]==)/.test(sign)) return new RegExp(`^${value}$`, "i");
  return NULL.test(value) ? NULL : /^(false|0)$/i;
}
