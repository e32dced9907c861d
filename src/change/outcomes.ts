// Compares how two versions of a function end: whether the result may now be null, and which errors are new.

import { firstOfEachKey } from "../collections.ts";
import { isThrow as looksLikeFailure } from "../languages/line-looks.ts";
import {
  calleeOf,
  endsOf,
  errorOf,
  handlersRound,
  handles,
  isTested,
  isThrow,
  opensWith,
  operandOf,
  ownNodes,
  returnsIn,
} from "../syntax/flow.ts";
import { areSame, leavesOf, partsOf, siblingOf, sourceOf, type Tree } from "../syntax/tree.ts";
import { namesIn } from "../text/words.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { awaitedCases, type Declaration } from "./declaration.ts";
import { namesAndLiteralsOf } from "./tree-diff.ts";

const NULL = /^(null|nil|undefined|NULL|nullptr)$/;
/** The libraries' searches, which give null when they find nothing. */
const SEARCH =
  /^(get|getattr|getenv|find|find_by|findOne|findFirst|findUnique|FirstOrDefault|first|last|match|search|dig|detect)$/;
/** Null is an ordinary value of these: no error, an empty list, or anything at all. */
const HOLDS_NULL = /^(error$|\[\]|map\[|void$|any$|Any$|unknown$|mixed$)/;

interface NewNull {
  word: string;
  /** What gives it, in head. */
  node: Tree;
  /** False where only its type changes, or a function that is only run for its effects would look the same. */
  isStated: boolean;
}

export interface Thrown {
  name: string;
  node: Tree;
}

/** Unset if it could be null before, as far as its returns and its declared type show. */
export function newNull(was: Declaration, is: Declaration): NewNull | undefined {
  const { implicitNull, returnsLastValue, undeclaredResult } = is.symbol.file.language ?? {};
  const [before, after] = [was, is].map(resultsOf) as [Tree[], Tree[]];
  const declaredNull = (version: Declaration) => awaitedCases(version).find((type) => isNullWord(type, version));
  const yields = !returnsLastValue && ownNodes(is.body).some((node) => opensWith(node, "yield"));
  const [type = ""] = awaitedCases(was);
  if (yields || declaredNull(was) || HOLDS_NULL.test(type) || before.some((end) => isNull(end, was))) return undefined;
  const written = after.find((end) => isNull(end, is));
  const word = written && isNullWord(sourceOf(written), is) ? sourceOf(written) : implicitNull;
  const declared = type && declaredNull(is);
  if (declared) {
    const spelled = declared === "null" && (undeclaredResult ? "nil" : implicitNull === "None" && "None");
    // With the same body, the type only admits what was already so.
    return { word: spelled || declared, node: written ?? (is.type as Tree), isStated: !areSame(was.body, is.body) };
  }
  if (before.length === 0 || before.some((end) => mayBeNull(end, was))) return undefined;
  const node = written ?? after.find((end) => isUnguardedSearch(end, was, is));
  if (!node || !word) return undefined;
  const gaveValue = !returnsLastValue && before.some(({ role }) => role !== "call");
  return { word, node, isStated: gaveValue || sourceOf(node) === word || node !== written };
}

/** The errors that it throws or declares, and of which its earlier version never spoke. */
export function newErrors(was: Declaration, is: Declaration): Thrown[] {
  const declared = (is.throws ?? []).map((name) => ({ name, node: is.node }));
  const known = namesAndLiteralsOf(was.node);
  const thrown = errorsOf(is).filter(({ name }) => !known.has(name) && !passedOn(was, name));
  return firstOfEachKey([...thrown, ...declared.filter(({ name }) => !known.has(name))], ({ name }) => name);
}

/** Whether it called a function of its own file that throws the error, and did not catch that. */
function passedOn({ body, symbol: { file } }: Declaration, error: string): boolean {
  const throwsIt = ({ kind, line, end }: CodeSymbol) =>
    kind === "function" &&
    file.lines.slice(line - 1, end).some((text) => looksLikeFailure(text) && namesIn(text).includes(error));
  return ownNodes(body).some(
    (node) =>
      node.role === "call" &&
      file.symbolsNamed(calleeOf(node)?.text ?? "").some(throwsIt) &&
      !handlersRound(node).some((handler) => handles(handler, [error])),
  );
}

/** Its own throws that get past its own handlers. */
export function errorsOf({ body }: Declaration): Thrown[] {
  return ownNodes(body).flatMap((node) => {
    const name = isThrow(node) && errorOf(node);
    return name && !handlersRound(node).some((handler) => handles(handler, [name])) ? { name, node } : [];
  });
}

/** Whether it returns null, false or -1 in fewer places than it did. */
export function returnsFewerFailures(was: Declaration, is: Declaration): boolean {
  const count = (version: Declaration) =>
    resultsOf(version).filter(
      (end) => isNull(end, version) || /^(false|-1)$/i.test(sourceOf(end)) || mayBeNull(end, version),
    ).length;
  return count(is) < count(was);
}

/** Which of the ways in which it ends are written otherwise. */
export function editedExits(was: Declaration, is: Declaration): { editsResult: boolean; editsErrors: boolean } {
  const exitsOf = ({ body }: Declaration, fails: boolean) =>
    ownNodes(body)
      .filter(
        (node) =>
          isThrow(node) || opensWith(node, "panic", "bail") || (opensWith(node, "return", "yield") && operandOf(node)),
      )
      .filter((node) => looksLikeFailure(sourceOf(node)) === fails)
      .map(({ hash }) => hash);
  const differ = (fails: boolean) => String(exitsOf(was, fails)) !== String(exitsOf(is, fails));
  return { editsResult: differ(false), editsErrors: differ(true) };
}

/** The expressions that it may give. A bare `return`, or a statement after which it runs out, stands for no value. */
export function resultsOf({ body, symbol }: Declaration): Tree[] {
  const returned = returnsIn(body).flatMap((node) => {
    const operand = operandOf(node);
    if (operand?.kind !== "expression_list" || !symbol.file.language?.undeclaredResult)
      return operand ? endsOf(operand) : node;
    // Beside an error or a `false`, nobody reads the first of Go's results.
    const [first, ...others] = partsOf(operand);
    return first && others.every(({ text }) => text === "nil") ? first : operand;
  });
  const last = body ? endsOf(body) : [];
  return isExpression(body) || symbol.file.language?.returnsLastValue || returned.length > 0
    ? [...returned, ...last]
    : [];
}

function isExpression(body: Tree | undefined): boolean {
  return body !== undefined && body.role !== "block" && !partsOf(body).some(({ role }) => role === "block");
}

function isNullWord(word: string, { symbol }: Declaration): boolean {
  return NULL.test(word) || word === symbol.file.language?.implicitNull;
}

function isNull(end: Tree, version: Declaration): boolean {
  const { implicitNull, returnsLastValue } = version.symbol.file.language ?? {};
  // A declared type shows that the last `if` or loop never runs out.
  const runsOut = (end.role === "branch" || (opensWith(end, "for", "foreach") && !returnsLastValue)) && !version.type;
  return (
    (end.size === 1 && isNullWord(sourceOf(end), version)) ||
    (implicitNull !== undefined && (runsOut || opensWith(end, "return")))
  );
}

/** It is a search, or reads through `?.`, or is a local that is given such a value and never tested. */
function mayBeNull(end: Tree, version: Declaration): boolean {
  const isDoubtful = (value: Tree) =>
    isNull(value, version) || isSearch(value) || leavesOf(value).some(({ text }) => /^(\?\.|&\.|\?->)$/.test(text));
  if (end.role !== "name") return isDoubtful(end) || (end.parent?.kind === "expression_statement" && !version.type);
  const uses = leavesOf(version.node).filter(({ text }) => text === end.text);
  const values = uses.flatMap((use) =>
    /^:?=$/.test(siblingOf(use, 1)?.text ?? "") ? endsOf(siblingOf(use, 2) ?? use) : [],
  );
  return values.some(isDoubtful) && !uses.some(isTested);
}

function isSearch(node: Tree): boolean {
  return node.role === "call" && SEARCH.test(calleeOf(node)?.text ?? "");
}

/** `a[k]` becomes `a.get(k)`, or a search's result is returned where its absence was an error. */
function isUnguardedSearch(end: Tree, was: Declaration, is: Declaration): boolean {
  if (!isSearch(end) || partsOf(end.children.at(-1)).length > 1) return false;
  const searched = end.children[0]?.children[0];
  const [before, after] = [ownNodes(was.body), ownNodes(is.body)];
  const wasIndexed = resultsOf(was).some(({ children }) => areSame(children[0], searched) && children[1]?.text === "[");
  return (
    wasIndexed ||
    (before.some((node) => areSame(node, end)) && after.filter(isThrow).length < before.filter(isThrow).length)
  );
}
