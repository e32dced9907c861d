// Reads from a tree the SQL that a call hands to a database driver, and the values that go with it. Whatever is not
// wholly in sight, such as a text that is built or a list that is spread, is left out.

import { groupBy, unique } from "../../collections.ts";
import { ancestry, childAt, leavesOf, partsOf, siblingOf, sourceOf, type Tree } from "../../syntax/tree.ts";

interface Statement {
  sql: string;
  /** Unset when the values are not all in sight. */
  passed?: Passed;
  /** Of the call that gives the values, or else the text. */
  line: number;
  /** All that was read for it. */
  nodes: Tree[];
}

export interface Passed {
  count: number;
  /** Set when they are passed by name. */
  keys?: string[];
  /** The driver takes `%s` for a placeholder. */
  isFormatted?: boolean;
}

/** A language's methods that take SQL, by how they take its values. */
interface Drivers {
  /** As further arguments. */
  spread?: RegExp;
  /** As further arguments, after one that says what to make of each row. */
  mapped?: RegExp;
  /** In one list or map. */
  listed?: RegExp;
  /** Each in a chained `bind`. */
  bound?: RegExp;
  /** Each in a call on the prepared statement, after its number or name. */
  set?: RegExp;
}

const JDBC = {
  spread: /^(update|queryFor(Map|RowSet))$/,
  mapped: /^(query|queryFor(Object|Stream))$/,
  set: /^set[A-Z]/,
};
const DRIVERS: Record<string, Drivers> = {
  go: { spread: /^((Must)?Exec|Query(Row)?x?|Get|Select)(Context)?$|^Queue$/ },
  typescript: { listed: /^(query|execute|run|get|all|none|one|oneOrNone|many|any)$/ },
  // asyncpg spreads its values, and is told from the others by its `$1`.
  python: { listed: /^execute$/, spread: /^(execute|fetch|fetchrow|fetchval)$/ },
  php: { listed: /^(execute(Query|Statement)?|select|insert|update|delete)$/, set: /^bind(Value|Param)$/ },
  ruby: { listed: /^(exec_params|execute)$/ },
  csharp: { listed: /^(Execute|Query)\w*$/ },
  java: JDBC,
  kotlin: JDBC,
  rust: { bound: /^query(_as|_scalar)?$/, spread: /^query(_as|_scalar)?!$/ },
};
/** These take the text alone, and their result is run with the values. */
const PREPARES = /^(prepare(Statement|Context|x)?|executemany|batchUpdate)$/i;
const STATEMENT = /^\s*(select|insert|update|delete|replace|with)\s/i;
const LIST = /^(array|list|tuple|array_creation_expression|array_initializer|dictionary|object)$/;
const ARGUMENTS = /^(arguments|argument_list|value_arguments|token_tree)$/;
const WRAPPER = /^(argument|value_argument|expression_list|parenthesized_expression)$/;
const TEXT = /(content|fragment)$/;
const QUOTE = /^(|text|raw_string_(start|end)|string_(start|end)|(heredoc|nowdoc)_(start|end))$/;
/** An argument that stands for several, or that is no value for a placeholder. */
const OPEN = /^(\*|\.\.\.|pgx\.|sql\.Named|\w+\s*=[^=>])|\.\.\.$/;
const SCALAR = /^(int|long|boolean|double|Int|Integer|Long|Boolean|String|UUID)$/;

export function statementsAt(call: Tree, language: string): Statement[] {
  const drivers = DRIVERS[language];
  const method = drivers && call.role === "call" ? methodOf(call) : "";
  const isPrepared = PREPARES.test(method);
  if (!drivers || !method || !(isPrepared || Object.values(drivers).some((names) => names.test(method)))) return [];
  const given = argumentsOf(call);
  const nodes = [call];
  // A context or a destination may come first.
  const texts = given.slice(0, 3).map(([only, ...others]) => (others.length === 0 ? textOf(only, nodes) : undefined));
  const at = texts.findIndex((text) => STATEMENT.test(text ?? ""));
  const sql = texts[at];
  if (!sql) return [];
  const passedTo = (name: string, rest: Tree[][]): Passed | undefined => {
    const isSpread = drivers.spread?.test(name) && (!drivers.listed || /\$1\b/.test(sql));
    if (drivers.bound?.test(name)) return boundTo(call, nodes);
    if (drivers.listed?.test(name) && !isSpread) return listed(rest[0]?.[0], nodes);
    const values = isSpread ? rest : drivers.mapped?.test(name) ? rest.slice(1) : undefined;
    // A lone argument of JDBC's may be an array, and its oldest methods take one before the mapper.
    const isUnclear =
      drivers.mapped && (rest.some(isArrayOfObjects) || !values?.some((one) => isScalar(one[0]) || values.length > 1));
    return values && !isUnclear ? counted(values) : undefined;
  };
  const runs = isPrepared ? runsOf(call) : [call];
  return (runs.length > 0 ? runs : [call]).map((run) => {
    const rest = run === call ? given.slice(at + 1) : argumentsOf(run).filter(([one]) => one?.text !== "ctx");
    const setters =
      run === runs.find(isExecution) && rest.length === 0 ? runs.filter((one) => drivers.set?.test(methodOf(one))) : [];
    const passed = setters.length > 0 ? setBy(setters, nodes) : passedTo(methodOf(run), rest);
    const isFormatted = language === "python";
    return { sql, passed: passed && { ...passed, isFormatted }, line: run.line, nodes: [...nodes, run] };
  });
}

function isExecution(call: Tree): boolean {
  return /^(execute|addBatch)/.test(methodOf(call));
}

/** A setter with one argument sets an option, such as a timeout. */
function setBy(setters: Tree[], nodes: Tree[]): Passed | undefined {
  nodes.push(...setters);
  const keys = unique(setters.map(argumentsOf).flatMap(([key, value]) => (key?.[0] && value ? sourceOf(key[0]) : [])));
  if (keys.every((key) => /^\d+$/.test(key))) return { count: keys.length };
  const names = keys.flatMap((key) => /^["']:?(\w+)["']$/.exec(key)?.[1] ?? []);
  return names.length === keys.length ? { count: keys.length, keys: names } : undefined;
}

function argumentListOf(call: Tree): Tree | undefined {
  return call.children.find(({ kind }) => ARGUMENTS.test(kind));
}

/** The last word before the arguments and any type arguments. A macro's has its `!`. */
function methodOf(call: Tree): string {
  const before = call.children.slice(0, call.children.indexOf(argumentListOf(call) as Tree));
  const last = (nodes: Tree[]): string => {
    const node = nodes.findLast(({ kind }) => kind && kind !== "type_arguments");
    return node ? node.text || last(node.children) : "";
  };
  return last(before) + (before.at(-1)?.text === "!" ? "!" : "");
}

function argumentsOf(call: Tree): Tree[][] {
  const items = itemsOf(argumentListOf(call));
  // node-postgres also takes both in one object.
  const pairs = items[0]?.[0]?.kind === "object" ? partsOf(items[0][0]) : [];
  const valueAt = (key: string) =>
    pairs.filter((pair) => childAt(pair, "key")?.text === key).map((pair) => partsOf(pair).slice(-1));
  return valueAt("text").length > 0 ? [...valueAt("text"), ...valueAt("values")] : items;
}

/** What the commas separate. Only in a macro is an item several nodes. */
function itemsOf(list: Tree | undefined): Tree[][] {
  const items: Tree[][] = [[]];
  for (const node of list?.children ?? [])
    if (node.text === ",") items.push([]);
    else if (node.kind) items.at(-1)?.push(node);
  return items.filter(({ length }) => length > 0);
}

function unwrapped(node: Tree | undefined): Tree | undefined {
  const [only, other] = partsOf(node);
  return WRAPPER.test(node?.kind ?? "") && !other ? unwrapped(only) : node;
}

const leavesByText = new WeakMap<Tree, Map<string, Tree[]>>();

function leavesLike({ text, kind }: Tree, scope: Tree): Tree[] {
  const leaves = leavesByText.get(scope) ?? groupBy(leavesOf(scope), (leaf) => leaf.text);
  leavesByText.set(scope, leaves);
  return leaves.get(text)?.filter((leaf) => leaf.kind === kind) ?? [];
}

/** Each leaf that spells the name, in the nearest function or file where one of them is more than an argument. */
function spellingsOf(name: Tree): Tree[] {
  const scopes = ancestry(name).filter(({ role, parent }) => role === "function" || !parent);
  return scopes.map((scope) => leavesLike(name, scope)).find((leaves) => !leaves.every(isArgument)) ?? [];
}

function isArgument({ parent }: Tree): boolean {
  return parent !== undefined && (ARGUMENTS.test(parent.kind) || (WRAPPER.test(parent.kind) && isArgument(parent)));
}

/** The expression itself or, for a name that is given a value once and otherwise only passed on, that value. */
function boundValue(written: Tree | undefined, nodes: Tree[]): Tree | undefined {
  const node = unwrapped(written);
  if (node?.role !== "name") return node;
  const [declared, ...others] = spellingsOf(node).filter((one) => !isArgument(one));
  const holder = ancestry(declared)
    .slice(1, 3)
    .find(({ children }) => children.some(({ text }) => /^:?=$/.test(text)));
  const value = unwrapped(partsOf(holder).at(-1));
  if (!declared || !holder || !value || others.length > 0 || value.start <= declared.start) return undefined;
  if (/parameter/.test(holder.kind)) return undefined;
  nodes.push(value);
  return value;
}

function textOf(written: Tree | undefined, nodes: Tree[]): string | undefined {
  const node = boundValue(written, nodes);
  const isJoin = /^(binary_(expression|operator)|concatenated_string)$/.test(node?.kind ?? "");
  if (!node || !(isJoin || node.role === "string" || node.kind === "nowdoc")) return undefined;
  const parts = node.children.map((part) => {
    if (isJoin) return /^[+.]?$/.test(part.text.trim()) && part.text ? "" : textOf(part, nodes);
    if (part.kind === "escape_sequence") return unescaped(part.text);
    if (TEXT.test(part.kind) || part.kind === "nowdoc_string")
      return part.text === "$" && /\w/.test(siblingOf(part, 1)?.text[0] ?? "") ? undefined : unescaped(sourceOf(part));
    return QUOTE.test(part.kind)
      ? part.text.replace(/\S/g, "")
      : part.role === "string"
        ? textOf(part, nodes)
        : undefined;
  });
  return parts.includes(undefined) ? undefined : parts.join("");
}

function unescaped(text: string): string {
  return text.replace(/\\[nrt\n]/g, "\n").replace(/\\(["'$])/g, "$1");
}

function counted(items: Tree[][]): Passed | undefined {
  const isOpen = items.some((item) => OPEN.test(sourceOf(item[0] as Tree, item.at(-1))));
  return isOpen ? undefined : { count: items.length };
}

function listed(written: Tree | undefined, nodes: Tree[]): Passed | undefined {
  const name = unwrapped(written);
  // Another function that is handed the list may add to it.
  const list = name?.role === "name" && spellingsOf(name).length !== 2 ? undefined : boundValue(name, nodes);
  if (list?.kind === "anonymous_object_creation_expression") {
    // `new { a = 1, b.c }` has the members `a` and `c`.
    const keys = itemsOf(list).map(([first]) => leavesOf(first ?? []).at(-1)?.text ?? "");
    return { count: keys.length, keys };
  }
  if (!list || !LIST.test(list.kind)) return undefined;
  const items = itemsOf(list);
  const keys = items.map(([item]) => {
    const [key, sign] = item?.children ?? [];
    return key?.role === "string" && /^(:|=>)$/.test(sign?.text ?? "")
      ? textOf(key, nodes)?.replace(/^:/, "")
      : undefined;
  });
  if (items.length > 0 && keys.every((key) => key !== undefined)) return { count: keys.length, keys };
  return /^(dictionary|object)$/.test(list.kind) ? undefined : counted(items);
}

/** The calls that are chained to a call's result, in turn. */
function chainedTo(call: Tree): Tree[] {
  const next = ancestry(call)
    .slice(1, 3)
    .find(({ role, start }) => role === "call" && start === call.start);
  return next ? [next, ...chainedTo(next)] : [];
}

/** A query that is not run on the spot may be given more later. */
function boundTo(call: Tree, nodes: Tree[]): Passed | undefined {
  const chain = chainedTo(call);
  const methods = chain.map(methodOf);
  nodes.push(...chain);
  const count = methods.findIndex((name) => name !== "bind");
  return /^(execute|fetch\w*)$/.test(methods[count] ?? "") && argumentsOf(call).length === 1 ? { count } : undefined;
}

/** The calls on a prepared statement: one that is chained to it, or those on its variable until that is set again. */
function runsOf(call: Tree): Tree[] {
  const holder = call.parent?.kind === "expression_list" ? call.parent.parent : call.parent;
  const [name] = leavesOf(childAt(holder, "left", "name") ?? []);
  if (name?.role !== "name" || name.start >= call.start) return chainedTo(call).slice(0, 1);
  const block = ancestry(call).find(({ role }) => role === "block");
  const uses = block ? leavesLike(name, block).filter(({ start }) => start > call.end) : [];
  const calls = uses.map((use) => chainedTo(use)[0]);
  return calls
    .slice(0, calls.includes(undefined) ? calls.indexOf(undefined) : undefined)
    .filter((run) => run !== undefined);
}

function isArrayOfObjects([item]: Tree[]): boolean {
  return item !== undefined && /^(new\s+\w+\s*\[|arrayOf\b|\w*(args|params)$)/i.test(sourceOf(item));
}

/** A literal, or a name that is declared with a type which is no array. */
function isScalar(written: Tree | undefined): boolean {
  const node = unwrapped(written);
  if (node?.role !== "name") return /literal$/.test(node?.kind ?? "") && node?.role !== "function";
  const [declared] = spellingsOf(node);
  return partsOf(declared?.parent).some((part) => SCALAR.test(sourceOf(part)));
}
