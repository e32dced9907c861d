// Finds a cache's key that lacks an input on which the change makes the cached value depend.

import { codeLinesOf, type EditedFile } from "../../change/edit-set.ts";
import { namesMember } from "../../change/meaning.ts";
import { firstOfEachKey, groupBy, unique } from "../../collections.ts";
import { isTestPath } from "../../files/classify.ts";
import { ancestry, leavesOf, nodesOf, partsOf, siblingOf, sourceOf, type Tree } from "../../syntax/tree.ts";
import { linesFrom } from "../../text/lines.ts";
import { lineage, type SourceFile } from "../../workspace/source-file.ts";
import { isLocal } from "../../workspace/symbols.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { bare, type IncompleteList } from "./set.ts";

/** A cache that goes by none of these is known only by its use: look, work out, keep, return. */
const CACHE = /cach(e|ing)|memo(?!ry)|redis|lru|queryKey|useSWR|computeIfAbsent|getOrPut|GetOrAdd/i;
const MAY_STORE = /\.(set|put|insert|store)\w*\(|\] *(\|\||\?\?)?= /i;
/** Methods that keep a value which was worked out before. */
const STORES = /^(set|put|add|insert|store|write|save)/i;
/** Methods that look a key up, and work the value out if it is absent. */
const FETCHES =
  /^(fetch|remember|wrap|useSWR|computeIfAbsent|get_?or_?(set|put|add|create|compute|insert|load|else)|get_with)/i;
/** The options and annotations that hold a key, for the value that is written beside them. */
const KEY_OPTION = /^(queryKey|cache_?key)$/i;
const KEY_ANNOTATION = /^@?Cacheable\b/;
/** These say how a value is fetched or kept, and not which. */
const NO_INPUT =
  /^_|^(self|this|cls|ctx|context|db|tx|conn|ct)$|(ttl|timeout|expir\w*|duration|log(ger)?|signal|cancel\w*|client|force\w*|refresh|retries|cache)$/i;
/** Frameworks supply these without a parameter. */
const AMBIENT = ["params", "request", "current_user"];
/** A longer function wraps a whole module, and its names mean many things. */
const MOST_LEAVES = 2000;
const ASSIGNS = /^(:|\+|\.|\*|\|\||\?\?)?=$/;

interface Stretch {
  start: number;
  end: number;
  signatureEnd?: number;
}

interface Entry {
  key: Tree;
  value: Tree[];
}

/** A parameter or a part of one, as in `user.locale`, and where it is read. */
interface Input {
  path: string;
  line: number;
}

export function incompleteCacheKeys(edited: EditedFile, workspace: Workspace): IncompleteList[] {
  const { head: file, base, change } = edited;
  if (!file?.language || !base || isTestPath(file.path)) return [];
  const mayCache = ({ start, end, signatureEnd = 0 }: Stretch) => {
    const text = file.lines.slice(start - 1, end).join("\n");
    const hasNewSignature = linesFrom(start, signatureEnd).some((line) => edited.added.has(line));
    return CACHE.test(text) || (hasNewSignature && MAY_STORE.test(text));
  };
  const stretches = stretchesRound(codeLinesOf(edited, "head"), file).filter(mayCache);
  const caches = cachesIn(stretches, file, workspace);
  if (caches.length === 0) return [];
  const oldLines = change.hunks.map(({ baseStart }) => baseStart);
  const old = cachesIn(stretchesRound(oldLines, base), base, workspace);
  return caches.flatMap(({ owner, line, held, needed }): IncompleteList[] => {
    const before = old.filter((cache) => cache.owner === owner).flatMap((cache) => cache.needed);
    if (before.length === 0) return [];
    const isHeld = (input: Input) => held.some((part) => overlap(part.path.replace(/\.(id|pk)$/i, ""), input.path));
    const lacking = needed.find((input) => !isHeld(input) && !before.some(({ path }) => overlap(path, input.path)));
    if (!lacking || !needed.some(isHeld)) return [];
    const others = unique(held.map(({ path }) => path));
    const message = `makes a cache key from ${others.join(", ")}, but not ${lacking.path}, which ${file.path}:${lacking.line} now uses for the cached value`;
    return [{ of: "inputs", file, line, cause: { file, line: lacking.line }, subject: lacking.path, message }];
  });
}

function overlap(a: string, b: string): boolean {
  return `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);
}

/** The outermost function round each line, or the block of text where that function has no name. */
function stretchesRound(lines: number[], file: SourceFile): Stretch[] {
  const round = (line: number): Stretch => {
    const [start = line, end = line] =
      file.fragmentAt(line)?.ranges.find(([from, to]) => from <= line && line <= to) ?? [];
    return lineage(file.symbolAt(line)).findLast(({ kind }) => kind === "function") ?? { start, end };
  };
  return firstOfEachKey(lines.map(round), ({ start }) => start);
}

/** For each cache that is filled there: the line that makes its key, and the inputs of the key and of the value. */
function cachesIn(stretches: Stretch[], file: SourceFile, workspace: Workspace) {
  if (stretches.length === 0) return [];
  const [tree] = workspace.treesRound([{ file, lines: stretches.flatMap(({ start, end }) => linesFrom(start, end)) }]);
  const functions = nodesOf(tree ?? []).filter(
    (node) =>
      standsAlone(node) &&
      node.size <= MOST_LEAVES &&
      stretches.some(({ start, end }) => start <= node.lastLine && node.line <= end),
  );
  return functions.flatMap((whole) => cachesOf(whole, file));
}

/** A callback is a part of the function round it. Any other function has its own names and its own caches. */
function standsAlone(node: Tree): boolean {
  if (node.role !== "function") return false;
  const round = ancestry(node).slice(1);
  const outerAt = round.findIndex(({ role }) => role === "function");
  return outerAt < 0 || !round.slice(0, outerAt).some(({ role }) => role === "call");
}

/** What comes before a function's body, which a word such as `end` may follow. */
function headerOf({ role, children }: Tree): Tree[] {
  return role === "function" ? children.slice(0, -1).filter(({ field }) => field !== "body") : [];
}

function cachesOf(whole: Tree, file: SourceFile) {
  const nodes = nodesOf(whole, (node) => node === whole || !standsAlone(node));
  const assignments = groupBy(nodes.flatMap(assignmentsAt), ({ name }) => name);
  const isParameter = (leaf: Tree) =>
    [leaf.text, bare(leaf)]
      .flatMap((name) => file.symbolsNamed(name))
      .some((one) => isLocal(one) && one.line === leaf.line && !one.isReceiver);
  return entriesIn(nodes).map(({ key, value }) => {
    const headers = ancestry(key)
      .filter(({ start }) => start >= whole.start)
      .flatMap(headerOf);
    const parameters = leavesOf(headers).filter(isParameter).map(bare);
    const roots = [...parameters, ...AMBIENT].filter((name) => !NO_INPUT.test(name));
    const storedAt = Math.max(key.end, ...value.map((node) => node.end));
    const owner = file.symbolAt(key.line)?.name;
    const inputsOf = (trees: Tree[]): Input[] => {
      const reached = new Set(leavesOf(trees));
      const names = new Set([...reached].flatMap(namesRead));
      for (const name of names)
        for (const leaf of leavesOf((assignments.get(name) ?? []).flatMap(({ from }) => from))) {
          if (leaf.start >= storedAt) continue;
          reached.add(leaf);
          for (const read of namesRead(leaf)) names.add(read);
        }
      // Of `const { lang } = query`, only `query.lang` is read.
      const pathsOf = (leaf: Tree, name: string): string[][] => {
        if (roots.includes(name)) return [[name, ...membersAfter(leaf)]];
        const [root] = leavesOf(assignments.get(name)?.[0]?.partOf ?? []);
        return root && roots.includes(bare(root)) ? [[bare(root), ...membersAfter(root), name]] : [];
      };
      return [...reached].flatMap((leaf) =>
        namesRead(leaf).flatMap((name) =>
          pathsOf(leaf, name).map((path) => ({ path: path.join("."), line: leaf.line })),
        ),
      );
    };
    const made = assignments.get(bare(leavesOf(key).at(-1)))?.[0]?.from[0];
    const needed = inputsOf(value).filter(({ path }) => !NO_INPUT.test(path));
    return { owner, line: (key.size <= 2 && made ? made : key).line, held: inputsOf([key]), needed };
  });
}

function entriesIn(nodes: Tree[]): Entry[] {
  const accesses = nodes.flatMap((node) => accessAt(node) ?? []);
  const [whole] = nodes as [Tree];
  const last = nodes.findLast(({ kind }) => kind === "return_statement") ?? partsOf(whole.children.at(-1)).at(-1);
  const returned = leavesOf(last ?? []).map(bare);
  const stored = accesses.filter((access) => {
    const { node, method, key, value } = access;
    if (FETCHES.test(method)) return CACHE.test(sourceOf(node).split("(")[0] ?? "") && value.length > 0;
    // To keep a value is no caching, unless the function also looks for it.
    const isSought = accesses.some(
      (other) => other !== access && other.holder === access.holder && nameOf(other.key) === nameOf(key),
    );
    const isReturned = [access.holder.split(".").at(-1), ...value.map((one) => bare(leavesOf(one)[0]))].some(
      (name) => name && returned.includes(name),
    );
    const isCache = CACHE.test(sourceOf(whole)) || (isReturned && last?.kind !== "expression_statement");
    return isCache && STORES.test(method) && (isSought || /^(\|\||\?\?)=$/.test(siblingOf(node, 1)?.text ?? ""));
  });
  const declared = nodes.flatMap((node): Entry[] => {
    const [name, key] = [partsOf(node)[0], partsOf(node).at(-1)];
    if (!name || !key || name === key) return [];
    if (node.kind === "pair" && KEY_OPTION.test(name.text))
      return [{ key, value: partsOf(node.parent).filter((option) => /^\w+Fn\b/.test(sourceOf(option))) }];
    const isKeyed = node.role === "annotation" && KEY_ANNOTATION.test(sourceOf(node)) && /\bkey\b/.test(sourceOf(node));
    const body = ancestry(node)
      .find(({ role }) => role === "function")
      ?.children.at(-1);
    return isKeyed && body ? [{ key: node, value: [body] }] : [];
  });
  const memos = accesses.flatMap(({ method, key, value: [inputs] }) =>
    method === "useMemo" && inputs ? { key: inputs, value: [key] } : [],
  );
  return [...stored, ...declared, ...memos];
}

function nameOf(key: Tree): string {
  return sourceOf(key).replace(/^&|\.(clone|to_string)\(\)$/g, "");
}

/** A call or an index, taken as `holder.method(key, value)`. To assign to an index is to set it. */
function accessAt(node: Tree): (Entry & { node: Tree; holder: string; method: string }) | undefined {
  const isIndex = /subscript|index|element_(access|reference)/.test(node.kind);
  if (node.role !== "call" && !isIndex) return undefined;
  const at = node.children.findIndex(({ kind, text }) => text === "[" || /argument|_suffix/.test(kind));
  const [list, words] = [node.children[at], leavesOf(node.children.slice(0, at)).filter(({ kind }) => kind)];
  const written = nodesOf(node.children.slice(at), (one) => one === list || /arguments$/.test(one.kind));
  const [key, ...rest] = written.filter((one) => one.kind && one !== list && !/arguments$/.test(one.kind));
  if (at < 1 || !key) return undefined;
  const method = isIndex ? "" : bare(words.pop());
  const holder = words.map(bare).join(".");
  const target = node.parent?.kind === "expression_list" ? node.parent : node;
  const assigned = isIndex && ASSIGNS.test(siblingOf(target, 1)?.text ?? "") ? siblingOf(target, 2) : undefined;
  if (assigned) return { node, holder, method: "set", key, value: [assigned] };
  // Kotlin's last argument follows the call.
  const trailing = node.parent?.role === "call" ? node.parent.children.filter(({ kind }) => /lambda/.test(kind)) : [];
  return { node, holder, method, key, value: [...rest, ...trailing] };
}

/** The variables that a node gives a value, or adds to as in `parts.push(x)`. */
function assignmentsAt(node: Tree): { name: string; from: Tree[]; partOf?: Tree }[] {
  if (/parameter|argument|pair/.test(node.kind)) return [];
  const access = accessAt(node);
  if (access && /^(append|push|add|write|update)/i.test(access.method))
    return [{ name: access.holder, from: [access.key, ...access.value] }];
  const at = node.children.findIndex(({ text }) => ASSIGNS.test(text));
  const targets = nodesOf(node.children.slice(0, Math.max(0, at)), (one) => !accessAt(one));
  const from = node.children.slice(at + 1);
  const isUnpacked = targets[0]?.kind === "object_pattern" && !nodesOf(from).some(({ role }) => role === "call");
  return targets.flatMap(namesRead).map((name) => (isUnpacked ? { name, from: [], partOf: from[0] } : { name, from }));
}

/** A variable's name, or those that a string fills in. A member's or an argument's name is none. */
function namesRead(leaf: Tree): string[] {
  const isText = leaf.role !== "name" && [leaf, leaf.parent].some((node) => node?.role === "string");
  if (isText) return leaf.source.slice(leaf.start - 1, leaf.end).match(/(?<=[{#$])\w+/g) ?? [];
  const isMember = leaf.field === "key" || (namesMember(leaf) && !isJoined(leaf));
  return leaf.kind && leaf.text && !isMember ? [bare(leaf)] : [];
}

/** A dot beside it is text, or joins strings. */
function isJoined({ parent }: Tree): boolean {
  return parent?.role === "string" || parent?.kind === "binary_expression";
}

/** For `request` in `request.GET["lang"]`, those are `GET` and `lang`. */
function membersAfter(leaf: Tree): string[] {
  const goesOn = (node: Tree) => {
    const next = node.parent?.children[0] === node ? siblingOf(node, 1) : undefined;
    return next !== undefined && !isJoined(node) && /^(\??\.|->|\[|\((["':]\w+["']?)\))/.test(sourceOf(next));
  };
  const whole = ancestry(leaf).find((node) => !goesOn(node)) ?? leaf;
  const [, ...after] = leavesOf(whole);
  const argumentsAt = after.findIndex(({ text }, at) => text === "(" && !/^["':]/.test(after[at + 1]?.text ?? ""));
  return after
    .slice(0, argumentsAt < 0 ? undefined : argumentsAt)
    .map(bare)
    .filter((text) => /^\w+$/.test(text));
}
