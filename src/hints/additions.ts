// Finds what a change adds to a list of like things, such as a case, a field, an option or a file, and its siblings there.

import type { EditedFile, EditSet } from "../change/edit-set.ts";
import type { Edit } from "../change/substance.ts";
import { groupBy, unique } from "../collections.ts";
import { isImport } from "../languages/line-looks.ts";
import { folderOf, stemOf } from "../languages/paths.ts";
import { indentOf } from "../syntax/blocks.ts";
import { lexemesOf } from "../text/lexemes.ts";
import type { Place, SourceFile } from "../workspace/source-file.ts";
import type { Trees } from "../workspace/trees.ts";
import { MAX_LINE_LENGTH } from "./head-text.ts";

const MOST = { edits: 40, lines: 30, reach: 150, eachWay: 4, files: 8 };

export interface Addition {
  name: string;
  /** Nearest first. */
  siblings: string[];
  from: Place;
  /** How it stands among them. */
  among: "lines" | "items" | "files";
}

export function additionsOf(edits: EditSet, trees: Trees): Addition[] {
  const files = edits.files.filter(({ change }) => !change.generated);
  const inFiles = files
    .flatMap((file) => file.substance.map((edit) => ({ file, edit })))
    .slice(0, MOST.edits)
    .flatMap(({ file, edit }) => additionsIn(file, edit));
  return [...inFiles, ...files.slice(0, MOST.edits).flatMap((file) => addedFile(file, trees))];
}

function additionsIn({ head, base, added: allAdded }: EditedFile, { added, removed }: Edit): Addition[] {
  if (!head || !base) return [];
  const old = new Set(removed.flatMap((line) => entriesOn(base, line)));
  const shallowest = added.reduce((least, line) => Math.min(least, indentOf(head.line(line))), Infinity);
  const lines = added.filter((line) => indentOf(head.line(line)) === shallowest && !isImport(head.line(line)));
  return lines.slice(0, MOST.lines).flatMap((line): Addition[] => {
    const from = { file: head, line };
    const entries = entriesOn(head, line);
    const isListed = (at: number) => [entries[at - 1], entries[at + 1]].some((sign) => sign === "," || sign === "|");
    const items = entries.filter((entry, at) => isWord(entry) && isListed(at));
    const [kept, fresh] = [items.filter((item) => old.has(item)), items.filter((item) => !old.has(item))];
    if (kept.length > 1 && fresh[0])
      return [
        {
          name: fresh[0],
          siblings: unique(kept)
            .slice(-2 * MOST.eachWay)
            .reverse(),
          from,
          among: "items",
        },
      ];

    const pairs = neighboursOf(from, allAdded).flatMap((other) => firstDifference(entries, entriesOn(head, other)));
    return [...groupBy(pairs, ({ name }) => name)]
      .filter(([name]) => !old.has(name) && !pairs.some(({ sibling }) => sibling === name))
      .map(([name, own]) => ({ name, siblings: unique(own.map(({ sibling }) => sibling)), from, among: "lines" }));
  });
}

/** The unchanged lines of the same block that are indented as this one. */
function neighboursOf({ file, line }: Place, added: Set<number>): number[] {
  const depth = indentOf(file.line(line));
  const found = [-1, 1].flatMap((step) => {
    const lines: number[] = [];
    for (let at = line + step; lines.length < MOST.eachWay && Math.abs(at - line) < MOST.reach; at += step) {
      const code = file.codeOn(at);
      if (code.trim() === "") continue;
      if (indentOf(code) < depth) break;
      if (indentOf(code) === depth && /^\s*[^\s)\]}@]/.test(code) && !added.has(at)) lines.push(at);
    }
    return lines;
  });
  return found.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
}

/** Where two lines of one shape first name different things: `case A:` and `case B:`, or `int width;` and `bool wrap;`. */
function firstDifference(own: string[], other: string[]): { name: string; sibling: string }[] {
  let at = own.findIndex((entry, index) => entry !== other[index]);
  // A type that stands before a name is not what the line declares.
  if (at > 0 && [own, other].every((entries) => isWord(entries[at + 1] ?? "") && /^[;=(]$/.test(entries[at + 2] ?? "")))
    at++;
  const [name = "", sibling = ""] = [own[at], other[at]];
  const [next = "", otherNext = ""] = [own[at + 1], other[at + 1]];
  const goOnAlike =
    next === otherNext ||
    (at === 0 && /^[\w*[]/.test(next) && /^[\w*[]/.test(otherNext)) ||
    [next, otherNext].every((sign) => /^[,({?:;]?$/.test(sign));
  return isWord(name) && isWord(sibling) && name !== sibling && goOnAlike ? [{ name, sibling }] : [];
}

function addedFile({ change: { path, status }, head }: EditedFile, { after }: Trees): Addition[] {
  if (status !== "added" || !head || head.isTestAt(1)) return [];
  const [folder, name] = [folderOf(path), stemOf(path)];
  const ending = path.slice(path.lastIndexOf(name) + name.length);
  const stems = [...after.files.keys()]
    .filter((other) => other.endsWith(ending) && folderOf(other) === folder)
    .map(stemOf)
    .sort();
  const at = stems.indexOf(name);
  const siblings = stems
    .slice(Math.max(0, at - MOST.files / 2), at + 1 + MOST.files / 2)
    .filter((stem) => stem !== name && isWord(stem));
  return siblings.length > 1 ? [{ name, siblings, from: { file: head, line: 1 }, among: "files" }] : [];
}

/** Its lexemes, with strings unquoted and the dashed keys of config kept whole. */
function entriesOn(file: SourceFile, line: number): string[] {
  const code = file.codeOn(line).slice(0, MAX_LINE_LENGTH);
  const quoted = file.language ? code : code.replace(/^(\W*?)(\w+(?:[-.]\w+)+)(?=\s*[:=]|$)/, '$1"$2"');
  return lexemesOf([quoted]).map((lexeme) => lexeme.replace(/^["'`](.+)["'`]$/, "$1"));
}

function isWord(entry: string): boolean {
  return /^[-./]*[A-Za-z_$][\w$./:-]{1,60}$/.test(entry);
}
