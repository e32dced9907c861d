// The ways in which a handler is sound without the guard that its peers have.

import { posix } from "node:path";
import { isTestPath } from "../../files/classify.ts";
import { ancestry, leavesOf, sourceOf, type Tree } from "../../syntax/tree.ts";
import { linesFrom } from "../../text/lines.ts";
import { namesIn } from "../../text/words.ts";
import type { SourceFile } from "../../workspace/source-file.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { chainOf, parametersOf } from "./calls.ts";
import type { Handler } from "./handlers.ts";
import { annotationsOf, type Mark } from "./marks.ts";
import { APPLIES, DEMAND, GENERAL, GUARD, OPEN, OPT_OUT, wordsOf } from "./vocabulary.ts";

const MOST_FILES = 200;

export interface Around {
  file: SourceFile;
  workspace: Workspace;
  handlers: Handler[];
  /** The lines, outside any handler, that apply something to a whole router or class. */
  applying: number[];
}

/** It opts out, or its name says that anyone must reach it. */
export function isOpen({ name, path = "", marks }: Handler): boolean {
  const optsOut = ({ form, name, text }: Mark) =>
    OPT_OUT.test(wordsOf(name)) ||
    (form !== "statement" && /\b(permit all|is anonymous|auth (false|none)|public true)\b/.test(wordsOf(text)));
  // `/users/:id/reset-password` is done to someone, and not by a stranger.
  return (OPEN.test(wordsOf(`${name} ${path}`)) && !/[:{<]/.test(path)) || marks.some(optsOut);
}

/** `marks` has each peer's guard. */
export function isGuardedOtherwise(newcomer: Handler, peers: Handler[], marks: Mark[], around: Around): boolean {
  const { name } = marks[0] as Mark;
  const word = namesIn(name).at(-1) ?? name;
  return (
    hasOwnGuard(newcomer, peers, marks[0] as Mark, word, around.file) ||
    isGuardedAround(newcomer, peers, marks, word, around)
  );
}

/** It has the guard further down, in a function that it names, or under a name that not all its peers have. */
function hasOwnGuard(newcomer: Handler, peers: Handler[], { form }: Mark, word: string, file: SourceFile): boolean {
  const { node, definition, marks } = newcomer;
  const holdsWord = (from: number, to: number) =>
    linesFrom(from, to).some((line) => namesIn(file.codeOn(line)).includes(word));
  const own = new Set([...marks.map(({ name }) => name), ...leavesOf(definition ?? []).map(({ text }) => text)]);
  const isNamed = GUARD.test(wordsOf(word)) || DEMAND.test(wordsOf(word));
  const isHelper = (name: string) =>
    name !== newcomer.name &&
    file
      .symbolsNamed(name)
      .some(({ standalone, kind, start, end }) => standalone && kind !== "class" && holdsWord(start, end));
  const isShared = (name: string) => peers.every((peer) => peer.marks.some((mark) => mark.name === name));
  const others = marks.filter(({ name }) => !isShared(name));
  if (
    isNamed &&
    (own.has(word) || others.some(({ name }) => isHelper(name)) || (form === "statement" && [...own].some(isHelper)))
  )
    return true;
  const isGuard = ({ name, text, form }: Mark) =>
    GUARD.test(wordsOf(form === "statement" ? text : name)) || DEMAND.test(wordsOf(name));
  // A refusal anywhere in its body is a check of its own.
  const refuses = /\b(40[13]|forbidden|unauthori[sz]ed|denied)\b/.test(wordsOf(sourceOf(definition ?? node)));
  const typed = parametersOf(definition).some(
    (one) =>
      form === "parameter" &&
      GUARD.test(wordsOf(sourceOf(one))) &&
      !peers.some((peer) => sourceOf(peer.node).includes(sourceOf(one))),
  );
  return (
    others.some((mark) => mark.form !== "outer" && isGuard(mark)) ||
    (refuses && !marks.some(({ form, name }) => form === "statement" && isShared(name))) ||
    typed
  );
}

/** Its class or router has the guard, or the line that mounts it does, here or in another file. */
function isGuardedAround(
  newcomer: Handler,
  peers: Handler[],
  marks: Mark[],
  word: string,
  { file, workspace, applying }: Around,
): boolean {
  const [first, ...rest] = marks.map(({ text }) => wordsOf(text).split(" ")) as [string[], ...string[][]];
  const isAlike = rest.every((words) => words.join() === first.join());
  const particular = first.filter((one) => !GENERAL.test(one) && rest.every((words) => words.includes(one)));
  const telling = particular.filter((one) => GUARD.test(one) && !/^(role|perm|authori)/.test(one));
  // A check of who is signed in does not stand for a check of what they may do.
  const covers = (code: string) => {
    const words = wordsOf(code);
    const has = (one: string) => words.split(" ").includes(one);
    if (namesIn(code).includes(word) && (!isAlike || particular.every(has))) return true;
    if (/\bauthori[sz]e resource\b/.test(words)) return true;
    return isAlike && GUARD.test(words) && (particular.length === 0 || (telling.length > 0 && telling.every(has)));
  };
  const isOuter = marks[0]?.form === "outer";
  const holders = ancestry(newcomer.node.parent)
    .filter(({ role }) => role !== "block")
    .flatMap((outer) => [...annotationsOf(outer), ...outer.children.filter(({ field }) => field === "superclasses")]);
  // The class sets a rule of its own for reading, and the peers ask for more.
  const setsRule = (one: Tree) => namesIn(sourceOf(one)).includes(word) && sourceOf(one).includes("(");
  if (newcomer.isReading && holders.some(setsRule)) return true;
  const above = [
    ...newcomer.marks.filter(({ form }) => form === "outer").map(({ text }) => text),
    ...holders.map((one) => sourceOf(one)),
    ...(isOuter ? [] : applying).map((line) => statementAt(file, line)),
  ];
  if (above.some((code) => !/\bonly\b\W+\[|\bonly:/.test(code) && covers(code))) return true;

  const stem = posix.parse(file.path).name.split(".")[0] ?? "";
  const holderNames = [stem, newcomer.owner].map(wordsOf).filter((one) => one.length > 2);
  const mounts = (line: string) => {
    const words = wordsOf(line);
    return (
      applies(line) &&
      (/\b(global|app guard)\b/.test(words) ||
        holderNames.some((one) => wordsOf(line.replaceAll(word, "")).includes(one)))
    );
  };
  const elsewhere = (name: string, test: (line: string) => boolean) =>
    [...workspace.mentions(name).keys()]
      .slice(0, MOST_FILES)
      .some(
        (path) =>
          !isTestPath(path) && (name !== word || path !== file.path) && workspace.text.hasLine(path, name, test),
      );
  // Where it is routed, as in `handle("/a", admin(list))` or `skip_before_action :auth, only: :list`.
  const wraps = (line: string) => {
    const rest = line.replace(newcomer.name, "");
    const names = namesIn(line);
    return (
      names.includes(newcomer.name) &&
      !names.includes("import") &&
      !peers.some(({ name }) => names.includes(name)) &&
      (namesIn(rest).includes(word) || (applies(rest) && GUARD.test(wordsOf(rest))))
    );
  };
  return (!isOuter && elsewhere(word, mounts)) || (newcomer.node.role !== "call" && elsewhere(newcomer.name, wraps));
}

export function linesApplying(file: SourceFile, handlers: Handler[]): number[] {
  const linesOf = ({ node }: Handler) =>
    linesFrom(
      (annotationsOf(node)[0] ?? node).line,
      (node.role === "call" ? (chainOf(node).at(-1) as Tree) : node).lastLine,
    );
  const inHandlers = new Set(handlers.filter(({ noun }) => noun !== "function").flatMap(linesOf));
  return linesFrom(1, file.lines.length).filter((line) => !inHandlers.has(line) && applies(file.codeOn(line)));
}

function applies(code: string): boolean {
  return APPLIES.test(wordsOf(code)) && !/^\s*(import|from|using|(pub )?use [\w\\]|export \{)|\brequire\(/.test(code);
}

/** With the lines that follow it, when it opens a bracket or is an annotation. */
function statementAt(file: SourceFile, line: number): string {
  const isOpenEnded = /[([]\s*$|^\s*@/.test(file.codeOn(line));
  return linesFrom(line, line + (isOpenEnded ? 3 : 0))
    .map((at) => file.codeOn(at))
    .join("\n");
}
