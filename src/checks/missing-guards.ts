// The check for a new route, action or command that lacks the guard, or the registration, that all its peers have.

import type { EditedFile } from "../change/edit-set.ts";
import { groupBy } from "../collections.ts";
import { isTestPath } from "../files/classify.ts";
import { leavesOf, nodesOf, sourceOf, type Tree } from "../syntax/tree.ts";
import { linesFrom } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Check, Lead } from "./lead.ts";
import { callOf } from "./missing-guards/calls.ts";
import { type Around, isGuardedOtherwise, isOpen, linesApplying } from "./missing-guards/excuses.ts";
import { type Handler, handlersIn } from "./missing-guards/handlers.ts";
import type { Mark } from "./missing-guards/marks.ts";
import { patchFor } from "./missing-guards/patch.ts";
import { DEMAND, GUARD, IDIOM, OPT_OUT, PERMITS, wordsOf } from "./missing-guards/vocabulary.ts";

const LEAST_PEERS = 3;
/** What may be parsed whole, in all. */
const MOST_BYTES = 400_000;
/** Each is compared with all the others of its file. */
const MOST_NEWCOMERS = 100;
const LONGEST_NAME = 60;

interface Scene extends Around {
  newcomers: Set<Handler>;
}

export const missingGuards: Check = ({ edits }, workspace) => {
  let left = MOST_BYTES;
  return edits.files.flatMap((edited) => {
    const { head: file, trees } = edited;
    if (!file || !trees || isTestPath(file.path) || !edited.treeEdits?.length) return [];
    const size = workspace.bytesOf(file.path).length;
    const isWorthParsing = (one: Handler) => one.noun !== "function" || isUnused(one, file, workspace);
    const written = size > left ? [] : newIn(edited, handlersIn(trees.after));
    if (written.length === 0 || !(written.some(isWorthParsing) || speaksOfGuards(file))) return [];
    left -= size;
    const [root] = workspace.treesRound([{ file, lines: linesFrom(1, file.lines.length) }]);
    if (!root) return [];
    const called = new Set(nodesOf(root).flatMap((node) => (node.role === "call" ? nameCalled(node) : [])));
    const handlers = handlersIn(root).filter(
      ({ name, line, registration, noun }) =>
        !file.isTestAt(line) && (registration || noun === "action" || !called.has(name)),
    );
    const newcomers = new Set(newIn(edited, handlers));
    const scene = { file, workspace, handlers, newcomers, applying: linesApplying(file, handlers) };
    return [...newcomers]
      .slice(0, MOST_NEWCOMERS)
      .flatMap((one) => lackOfRegistration(one, scene) ?? lackOfGuard(one, scene) ?? []);
  });
};

function speaksOfGuards({ lines }: SourceFile): boolean {
  return lines.filter((line) => GUARD.test(wordsOf(line))).length >= LEAST_PEERS;
}

/** The name called, if it may be one of the file's own functions. Such a function is a helper, and no handler. */
function nameCalled(call: Tree): string[] {
  const { name, receiver } = callOf(call);
  return !receiver || /^(\$?this|self|\w)$/.test(sourceOf(receiver)) ? [name.text] : [];
}

/** Those that the change adds, and does not just move, rename or rewrite. */
function newIn({ added, trees }: EditedFile, handlers: Handler[]): Handler[] {
  const written = handlers.filter(({ line }) => added.has(line));
  if (written.length === 0 || !trees) return [];
  const byOwner = (tree: Tree) => groupBy(handlersIn(tree), ({ owner }) => owner);
  const [before, after] = [byOwner(trees.before), byOwner(trees.after)];
  return written.filter(({ name, owner, router }) => {
    const [old = [], now = []] = [before.get(owner), after.get(owner)];
    return now.length > old.length && !old.some((one) => one.name === name && one.router === router);
  });
}

function isUnused({ name }: Handler, file: SourceFile, workspace: Workspace): boolean {
  return [...workspace.mentions(name)].every(([path, count]) =>
    path === file.path ? count === 1 : isTestPath(path) || !workspace.languageAt(path),
  );
}

/** A framework calls a handler. What the change's own code calls is a helper, though it takes a request. */
function isCalledByChange({ name, noun, registration }: Handler, workspace: Workspace): boolean {
  const isCalledIn = (path: string) =>
    !isTestPath(path) &&
    workspace
      .open(path)
      ?.referencesTo(name)
      .some(({ call }) => call);
  return (
    (noun === "handler" || noun === "function") &&
    !registration &&
    workspace.changes.some(({ path }) => workspace.mentions(name).has(path) && isCalledIn(path))
  );
}

/** Nothing registers or names it, so nothing can run it. */
function lackOfRegistration(newcomer: Handler, { file, workspace, handlers, newcomers }: Scene): Lead | undefined {
  const peers = handlers.filter((one) => one.owner === newcomer.owner && !newcomers.has(one));
  const marks = peers.flatMap(({ registration }) => registration ?? []);
  if (newcomer.registration || newcomer.node.role !== "function" || marks.length < Math.max(LEAST_PEERS, peers.length))
    return undefined;
  const isLikePeers = newcomer.marks.every(
    (mark) => mark.form !== "annotation" || peers.some((peer) => markOf(peer, mark.name)),
  );
  const isHook =
    /^(on|before|after)[A-Z]/.test(newcomer.name) || leavesOf(newcomer.node).some(({ text }) => text === "override");
  if (!isLikePeers || isHook || !isUnused(newcomer, file, workspace)) return undefined;
  const { name } = marks[0] as Mark;
  const what = marks.every((mark) => mark.name === name) ? `\`${name}\`` : `the likes of \`${name}\``;
  const message = `adds \`${newcomer.name}\`, which no other code names and nothing registers, beside ${peers.length} that are registered with ${what}`;
  const place = { file, line: newcomer.line };
  const patch = marks.some(({ text }) => /["']/.test(text)) ? undefined : patchFor(file, newcomer, peers, marks);
  return { ...place, kind: "missing-guard", rule: "missing-registration", cause: place, subject: name, message, patch };
}

function lackOfGuard(newcomer: Handler, scene: Scene): Lead | undefined {
  const { file, workspace, handlers, newcomers } = scene;
  if (isOpen(newcomer) || isCalledByChange(newcomer, workspace)) return undefined;
  for (const { members, words, isNarrow } of circlesOf(newcomer, handlers)) {
    const closed = members.filter((one) => !isOpen(one));
    const peers = closed.filter((one) => !newcomers.has(one));
    if (peers.length < LEAST_PEERS) continue;
    for (const { name } of peers[0]?.marks ?? []) {
      const marks = peers.flatMap((peer) => markOf(peer, name) ?? []);
      if (marks.length < peers.length || markOf(newcomer, name) || !isGuard(marks, newcomer, isNarrow)) continue;
      if (isGuardedOtherwise(newcomer, peers, marks, scene)) continue;
      const lacking = closed.filter((one) => !markOf(one, name)).length;
      const among = `${lacking === 1 ? "the only one" : `one of ${lacking}`} of ${closed.length} ${words}`;
      const aside = closed.length < members.length ? ", those that look public aside" : "";
      const message = `is ${among} without \`${clip(name.replace(/\s+/g, " "), LONGEST_NAME)}\`${aside}`;
      const place = { file, line: newcomer.line };
      const patch = patchFor(file, newcomer, peers, marks);
      return { ...place, kind: "missing-guard", rule: "missing-guard", cause: place, subject: name, message, patch };
    }
  }
  return undefined;
}

const markOf = ({ marks }: Handler, name: string) => marks.find((mark) => mark.name === name);

/** The sets of handlers that may share a habit, each with words that are true of just those. */
function circlesOf(newcomer: Handler, handlers: Handler[]) {
  const { noun, owner, router, isReading } = newcomer;
  const all = handlers.filter((one) => one.noun === noun && one.owner === owner && one.router === router);
  const holder = (router.length > 1 && router) || owner;
  const isWholeFile = handlers.every((one) => one.noun !== noun || (one.owner === owner && one.router === router));
  const words = `${noun === "function" ? "entry point" : noun}s ${isWholeFile || !(holder || router) ? "in this file" : `of \`${holder || router}\` here`}`;
  const prefixOf = ({ path }: Handler) => /^\/?((api|v\d+)\/)*[\w-]+/.exec(path ?? "")?.[0];
  const prefix = prefixOf(newcomer);
  return [
    { members: all, words, isNarrow: false },
    {
      members: all.filter((one) => prefix && prefixOf(one) === prefix),
      words: `\`${prefix}\` ${words}`,
      isNarrow: true,
    },
    {
      members: all.filter((one) => isReading === false && one.isReading === false),
      words: `writing ${words}`,
      isNarrow: false,
    },
  ];
}

/** Whether the peers' habit is more than idiom. */
function isGuard(marks: Mark[], newcomer: Handler, sharesPrefix: boolean): boolean {
  const [{ name, text, form, node }] = marks as [Mark];
  const words = wordsOf(name);
  if (OPT_OUT.test(words)) return false;
  // A route outside a group is mostly meant to be, unless its path says that it belongs there.
  if (form === "outer" && newcomer.noun === "route" && !sharesPrefix) return false;
  const isTest = form === "statement" && (DEMAND.test(words) || nodesOf(node).some(({ role }) => role === "branch"));
  if (GUARD.test(isTest ? wordsOf(text) : words)) return true;
  if (newcomer.noun === "function") return false;
  if (DEMAND.test(words) && PERMITS.test(words)) return true;
  const isAlike = marks.every((mark) => mark.text === text);
  if (!isAlike || IDIOM.test(words)) return false;
  return DEMAND.test(words) || form === "argument" || (form === "annotation" && name === text);
}
