// The check for untouched calls that a function's new behaviour leaves wrong: a null, an error, a default or a promise.

import type { Change } from "../change/change.ts";
import { avoids, callAt } from "../change/concern.ts";
import { conditionsOf } from "../change/conditions.ts";
import { type Declaration, isPromised } from "../change/declaration.ts";
import { type Effects, hasEffect } from "../change/effects.ts";
import { errorsOf, newErrors, newNull, resultsOf, returnsFewerFailures, type Thrown } from "../change/outcomes.ts";
import { namesAndLiteralsOf } from "../change/tree-diff.ts";
import { ensure, unique } from "../collections.ts";
import { CONFIDENT, type Link } from "../resolve/links.ts";
import { headName } from "../syntax/facts.ts";
import {
  calleeOf,
  type Handler,
  handlersRound,
  handles,
  isTested,
  isThrow,
  opensWith,
  ownNodes,
} from "../syntax/flow.ts";
import {
  ancestry,
  areSame,
  functionsRound,
  isStatement,
  leavesOf,
  nodesOf,
  siblingOf,
  sourceOf,
  type Tree,
} from "../syntax/tree.ts";
import { isAwaited, mentionsOf, needsValue, resultOf, uncheckedUseOf } from "../syntax/value-use.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { qualifiedName } from "../workspace/symbols.ts";
import type { Check, Lead } from "./lead.ts";

/** What a function throws to refuse a bad argument. So much code throws these that a handler elsewhere means nothing. */
const COMMON_ERROR =
  /^((Value|Type|Range|Runtime|Assertion|Argument|NotImplemented)?Error|(Illegal|Invalid)?(Argument\w*|State|Operation|Runtime|NullPointer)?Exception)$/;
/** The libraries' errors that a handler of another name takes too. */
const EXTENDS: [error: RegExp, base: string][] = [
  [/^(Key|Index)Error$/, "LookupError"],
  [/^(File\w+|Permission|Connection\w*|Timeout)Error$/, "OSError"],
  [/^(Unicode\w*|JSONDecode)Error$/, "ValueError"],
  [/^(FileNotFound|NoSuchFile|EOF)Exception$/, "IOException"],
  [/^Argument\w+Exception$/, "ArgumentException"],
  [/^(Illegal\w+|UnsupportedOperation|NoSuchElement|UncheckedIO)Exception$/, "RuntimeException"],
];
const NULL_ERRORS = /^(AttributeError|TypeError|NoMethodError|Null\w+Exception)$/;
const AWAITS = /^(then|catch|finally|Result|Wait|GetAwaiter|ConfigureAwait)$/;
const EMPTY = /^(None|null|nil|undefined|\{\}|\[\]|\(\)|""|'')$/;

/** One edited function, and its calls outside tests. */
interface Subject {
  name: string;
  was: Declaration;
  is: Declaration;
  effects: Effects;
  /** Those that the diff does not write. */
  untouched: Link[];
  all: Link[];
  /** A call's node. It costs a parse of its function. */
  nodeOf(call: Link): Tree | undefined;
  change: Change;
}

/** `cause` is a node of the function in head. */
type Claim = { rule: string; call: Link; cause: Tree; message: string };

export const affectedCallers: Check = (change, workspace) =>
  change.callers.flatMap(({ symbol, callers, links }): Lead[] => {
    const effects = change.effects.get(symbol);
    if (!effects?.versions) return [];
    const isCall = ({ usage, confidence, file, line }: Link) =>
      usage === "call" && confidence >= CONFIDENT && !file.isTestAt(line);
    const [all, trees] = [links.filter(isCall), new Map<SourceFile, Tree | undefined>()];
    const nodeOf = ({ file, line, reference }: Link) => {
      const lines = all.flatMap((call) => (call.file === file ? call.line : []));
      const root = ensure(trees, file, () => workspace.treesRound([{ file, lines }])[0]);
      const onLine = nodesOf(root ?? [], (node) => node.line <= line && line <= node.lastLine);
      const name = onLine.find((node) => node.line === line && node.text === reference?.name);
      return ancestry(name).find((node) => node.role === "call" && calleeOf(node) === name) ?? name;
    };
    const [was, is] = effects.versions;
    const subject = {
      name: qualifiedName(symbol),
      was,
      is,
      effects,
      untouched: callers.filter(isCall),
      all,
      nodeOf,
      change,
    };
    const written = change.edits.symbols.get(symbol)?.lines.head ?? [];
    return [usedNulls, unhandledErrors, omittedDefaults, unawaitedResults]
      .flatMap((rule) => rule(subject))
      .map(({ rule, call: { file, line }, cause, message }) => ({
        kind: "affected-caller",
        rule,
        file,
        line,
        cause: { file: symbol.file, line: written.find((at) => at >= cause.line) ?? written[0] ?? cause.line },
        subject: subject.name,
        message,
      }));
  });

function usedNulls(subject: Subject): Claim[] {
  const gained = newNull(subject.was, subject.is);
  if (!gained) return [];
  return callsReaching(gained.node, subject).flatMap(([call, node]) => {
    // Until it is awaited, the result is a promise.
    const use = (subject.is.isAsync || isPromised(subject.is)) && !isAwaited(node) ? undefined : uncheckedUseOf(node);
    if (!use || handlersRound(use).some(({ errors }) => errors.some((name) => NULL_ERRORS.test(name)))) return [];
    const where = use.line === call.line ? "" : ` on line ${use.line}`;
    const news = areSame(subject.was.body, subject.is.body) ? "its type now allows" : "it may now be";
    const message = `uses the result of ${subject.name}${where} with no check, and ${news} ${gained.word}`;
    return { rule: "unchecked-null", call, cause: gained.node, message };
  });
}

function unhandledErrors(subject: Subject): Claim[] {
  const { name, was, is } = subject;
  const lost = errorsOf(was).filter((old) => !errorsOf(is).some((error) => error.name === old.name));
  return newErrors(was, is).flatMap((error) => {
    const kinds = kindsOf(error, subject);
    const throws = `${opensWith(error.node, "raise", "fail") ? "raises" : "throws"} ${error.name}`;
    const example = callThatCatches(error, kinds, subject);
    return callsReaching(error.node, subject).flatMap(([call, node]): Claim | [] => {
      const handlers = handlersRound(node);
      if (handlers.some((handler) => handles(handler, kinds))) return [];
      const claim = (rule: string, message: string) => ({ rule, call, cause: error.node, message });
      const old = lost.find((one) => handlers.some(({ errors }) => errors.includes(one.name)));
      if (old) return claim("catches-old-error", `catches ${old.name}, and ${name} now ${throws} instead`);
      if (returnsFewerFailures(was, is) && mentionsOf(node).some((one) => isTested(one) && !needsValue(one)))
        return claim("tests-old-failure", `tests the result of ${name}, which now ${throws}, and does not catch that`);
      // A function that throws or declares the error itself means to pass it on.
      const holder = functionsRound(node).at(-1);
      if (!example || (holder && namesAndLiteralsOf(holder).has(error.name))) return [];
      const other = `${example.file.path}:${example.line}`;
      return claim(
        "unhandled-error",
        `calls ${name}, which now ${throws}. ${other} catches that, and this call does not`,
      );
    });
  });
}

/** A caller whose handler shows that the others need one. A failure that only gets another name asks nothing new. */
function callThatCatches(
  { name }: Thrown,
  kinds: string[],
  { was, is, all, nodeOf, change }: Subject,
): Link | undefined {
  const [before = 0, after = 0] = [was, is].map(({ body }) => ownNodes(body).filter(isThrow).length);
  const showsIt = ({ file }: Link, handler: Handler) =>
    change.edits.rewrites(file.path, handler.node.line)
      ? handles(handler, kinds)
      : handler.errors.includes(name) && !COMMON_ERROR.test(name);
  return after > before ? all.find((call) => handlersRound(nodeOf(call)).some((one) => showsIt(call, one))) : undefined;
}

function omittedDefaults({ name, was, effects, untouched }: Subject): Claim[] {
  const earlier = was.parameters.flatMap((parameter) => [parameter, ...(parameter.keys ?? [])]);
  return effects.list.flatMap(({ parameter }) => {
    const [before, after] = [earlier.find((one) => one.name === parameter?.name)?.fallback, parameter?.fallback];
    if (!parameter || !before || !after) return [];
    const [from = "", to = ""] = [before, after].map((value) => sourceOf(value).replace(/\s+/g, " "));
    // One empty value mostly serves as another, and an edited body may turn it into what the default was.
    const empty = [from, to].filter((value) => EMPTY.test(value)).length;
    if (empty === 2 || (empty === 1 && hasEffect(effects, "body-changed"))) return [];
    const message = `calls ${name} without ${parameter.name}, whose default changes from ${from} to ${to}`;
    return untouched.flatMap((call) => {
      const site = callAt(call);
      const omits = site && !site.isOpen && site.argumentFor(parameter) === undefined;
      return omits ? { rule: "omitted-default", call, cause: after, message } : [];
    });
  });
}

function unawaitedResults(subject: Subject): Claim[] {
  const { name, was, is } = subject;
  if (was.isAsync || !is.isAsync || isPromised(was)) return [];
  return callsReaching(is.node, subject).flatMap(([call, node]) => {
    const mentions = mentionsOf(node);
    const isChained = (value: Tree) => leavesOf(siblingOf(value, 2) ?? []).some(({ text }) => AWAITS.test(text));
    if ([node, ...mentions].some((value) => isAwaited(value) || isChained(value))) return [];
    // One that returned a value may have returned a promise, which this caller already left to run.
    const isDropped =
      resultOf(node).parent?.kind === "expression_statement" &&
      isStatement(node.parent as Tree) &&
      resultsOf(was).length === 0;
    if (!isDropped && !mentions.some((one) => needsValue(one) || isTested(one))) return [];
    return { rule: "unawaited-result", call, cause: is.node, message: `does not await ${name}, which is now async` };
  });
}

/** The untouched calls whose arguments may lead to this node of the function. */
function callsReaching(node: Tree, { is, untouched, nodeOf }: Subject): [Link, Tree][] {
  const conditions = conditionsOf([node], is);
  return untouched.flatMap((call): [Link, Tree][] => {
    const site = callAt(call);
    const own = site && avoids(site, conditions) ? undefined : nodeOf(call);
    return own ? [[call, own]] : [];
  });
}

/** The error's name, and those of the types that it extends. */
function kindsOf({ name, node }: Thrown, { is, change: { resolver } }: Subject): string[] {
  const { file } = is.symbol;
  const reference = file.referencesTo(name).find(({ line }) => line >= node.line);
  const symbols = reference
    ? resolver.resolve(file, reference).map(({ symbol }) => (symbol.kind === "function" && symbol.parent) || symbol)
    : [];
  const [kinds, types] = [[name], new Set(resolver.evaluator.valuesOfSymbols(symbols))];
  for (const type of types) {
    if (type.is !== "scope" || kinds.length > 20) continue;
    kinds.push(...type.file.scope(type.scope).bases.map(headName));
    for (const base of resolver.evaluator.basesOf(type)) types.add(base);
  }
  return unique([
    ...kinds,
    ...EXTENDS.flatMap(([error, base]) => (kinds.some((kind) => error.test(kind)) ? base : [])),
  ]);
}
