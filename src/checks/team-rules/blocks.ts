// Reads the blocks that `LINT.IfChange` and `LINT.ThenChange` comments fence, in a file of any kind.

import { groupBy } from "../../collections.ts";
import { decodeText, splitLines } from "../../repo/decode.ts";

export const THEN_CHANGE = "LINT.ThenChange";
/** It opens its comment, on a line of its own. A quote before it makes it a string or a mention. */
const MARKER = /^[^\w"'`]*(?:(?:REM|rem|dnl) +)?LINT\.(IfChange|ThenChange)\b *(\(.*)?/;
const COMMENT_SIGNS = /^\s*(\/\/+(?=\s|\/\/)|[#*;%]+|--|<!--)?|(\\|-->|\*\/)\s*$/g;
const MOST_MARKER_LINES = 50;

export interface Block {
  label?: string;
  /** The lines of its two comments. */
  first: number;
  last: number;
  /** As written: a path, a `:label`, or both. */
  targets: string[];
  /** Where its lines lie in `Fenced.content`. */
  from: number;
  to: number;
  text: string;
}

export interface Fenced {
  blocks: Block[];
  /** The lines of comments that lack their other half, or their closing bracket. */
  unpaired: number[];
  /** The file's lines, less those comments. */
  content: string[];
  /** The blocks that have each text. */
  copies: Map<string, Block[]>;
}

export function readBlocks(path: string, bytes: Buffer): Fenced {
  const lines = splitLines(decodeText(bytes));
  const fenced: Omit<Fenced, "copies"> = { blocks: [], unpaired: [], content: [] };
  const open: Pick<Block, "label" | "first" | "from">[] = [];
  const isMarkdown = /\.(mdx?|markdown)$/i.test(path);
  let isExample = false;
  for (let at = 0; at < lines.length; at++) {
    const [text, line] = [lines[at] as string, at + 1];
    if (isMarkdown && /^\s*(```|~~~)/.test(text)) isExample = !isExample;
    const [, half, rest = ""] = (!isExample && MARKER.exec(text)) || [];
    if (!half) fenced.content.push(text);
    else if (half === "IfChange") open.push({ label: itemsIn([rest])?.[0], first: line, from: fenced.content.length });
    else {
      const written = rest ? [rest, ...lines.slice(line, at + MOST_MARKER_LINES)] : [];
      const more = written.findIndex((one) => one.includes(")"));
      const [start, targets] = [open.pop(), itemsIn(written.slice(0, more + 1))];
      const body = fenced.content.slice(start?.from ?? Infinity).join("\n");
      if (start && targets)
        fenced.blocks.push({ ...start, last: line, targets, to: fenced.content.length, text: body });
      else fenced.unpaired.push(line);
      at += Math.max(0, more);
    }
  }
  fenced.unpaired.push(...open.map(({ first }) => first));
  return { ...fenced, copies: groupBy(fenced.blocks, ({ text }) => text) };
}

/** What stands between the brackets. A path may have brackets of its own, as `app/(shop)/[id].ts` does. */
function itemsIn(lines: string[]): string[] | undefined {
  const [, list] = /^\(\[?((?:[^()]|\([^()]*\))*?)\]?\s*\)/.exec(lines.map(withoutCommentSigns).join("\n")) ?? [];
  return list?.split(/[,\n]/).flatMap((item) => item.trim().replace(/^["'“‘]|["'”’]$/g, "") || []);
}

function withoutCommentSigns(line: string): string {
  return line.replace(COMMENT_SIGNS, "");
}

/** Whether its lines differ in `after`. To move it, or to edit or remove only its comments, is no change of it. */
export function isEdited(block: Block, before: Fenced, after: Fenced): boolean {
  const copiesIn = ({ copies }: Fenced) => copies.get(block.text)?.length ?? 0;
  if (copiesIn(after) >= copiesIn(before)) return false;
  if (after.blocks.length >= before.blocks.length) return true;
  // With the comments gone, the lines on either side show where it ends. Empty lines stand for the file's ends.
  const padded = ({ content }: Fenced) => ["", "", ...content, "", ""];
  const withNeighbours = padded(before).slice(block.from + 1, block.to + 3);
  const rest = padded(after).join("\n");
  return !rest.includes(`\n${withNeighbours.join("\n")}\n`);
}
