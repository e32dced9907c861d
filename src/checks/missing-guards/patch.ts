// Gives a new handler the guard that its peers have, where they all write it alike.

import { leavesOf, siblingOf, sourceOf, type Tree } from "../../syntax/tree.ts";
import type { SourceFile } from "../../workspace/source-file.ts";
import type { Splice } from "../../workspace/splice.ts";
import { callOf, chainOf, parametersOf, statementsOf } from "./calls.ts";
import type { Handler } from "./handlers.ts";
import { annotationsOf, type Mark } from "./marks.ts";

/** `marks` has each peer's own. */
export function patchFor(file: SourceFile, newcomer: Handler, peers: Handler[], marks: Mark[]): Splice[] | undefined {
  const [{ form, node }, peer] = [marks[0] as Mark, peers[0] as Handler];
  const written = (one: Tree) =>
    form === "chained" ? one.source.slice(signBefore(one).start, one.end) : sourceOf(one);
  const text = written(node);
  const isAlike = marks.every((mark) => mark.form === form && written(mark.node) === text);
  // It would repeat what the newcomer has of a list such as `UseGuards(A, B)`.
  const isPartlyThere = peer.marks.some(
    (one) => one.node === node && newcomer.marks.some(({ name }) => name === one.name),
  );
  if (!isAlike || isPartlyThere || !namesFit(node, peer, newcomer)) return undefined;

  const insert = (offset: number, inserted: string): Splice[] => {
    const lines = newcomer.node.source.slice(0, offset).split("\n");
    const at = { line: lines.length, column: lines.at(-1)?.length ?? 0 };
    return [{ file, from: at, to: at, text: inserted }];
  };
  const breakAt = ({ line }: Tree) => `\n${/^\s*/.exec(file.line(line))?.[0]}`;
  const startsLine = (one: Tree) => one.source.slice(0, one.start).endsWith(breakAt(one));
  const gapAt = (one: Tree) => (startsLine(one) ? breakAt(one) : " ");
  if (form === "annotation") {
    // The order of decorators matters, so it keeps its side of the one that declares the handler.
    const own = annotationsOf(newcomer.node);
    const isFirst = annotationsOf(peer.node)[0] === node && (peer.registration || own.length === 0);
    const near = (isFirst ? own[0] : own.at(-1)) ?? newcomer.node;
    return isFirst || own.length === 0 ? insert(near.start, text + gapAt(near)) : insert(near.end, gapAt(near) + text);
  }
  if (form === "statement") {
    const [first] = statementsOf(newcomer.definition);
    const isFirst = statementsOf(peer.definition)[0] === node && !leavesOf(node).some((leaf) => leaf.text === ":=");
    const fits = first && startsLine(first) && breakAt(first) === breakAt(node);
    return fits && isFirst ? insert(first.start, text + breakAt(first)) : undefined;
  }
  if (form === "chained" && newcomer.node.role === "call" && node.end > peer.node.end)
    return insert((chainOf(newcomer.node).at(-1) as Tree).end, text);
  if (form !== "argument") return undefined;
  const [theirs, own] = [callOf(peer.node).args, callOf(newcomer.node).args];
  const earlier = theirs.slice(1, theirs.indexOf(node)).map((one) => sourceOf(one));
  const next = own[1 + own.findLastIndex((one, at) => at === 0 || earlier.includes(sourceOf(one)))];
  return next && insert(next.start, `${text},${gapAt(next)}`);
}

function signBefore(link: Tree): Tree {
  const { name } = callOf(link);
  return siblingOf(name, -1) ?? name;
}

/** Whether the newcomer has each parameter that the guard uses. */
function namesFit(guard: Tree, peer: Handler, newcomer: Handler): boolean {
  const namesIn = (trees: Tree[]) => leavesOf(trees).flatMap(({ role, text }) => (role === "name" ? text : []));
  const [theirs, own] = [peer, newcomer].map(({ definition }) => namesIn(parametersOf(definition))) as [
    string[],
    string[],
  ];
  return namesIn([guard]).every((name) => !theirs.includes(name) || own.includes(name));
}
