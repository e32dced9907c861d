// The two text searches behind the baselines. Each lists ranges, best first.
import { ensure } from "../../src/collections.ts";
import type { Staged } from "./stage.ts";

export type Wanted = [path: string, from: number, to: number];

const DEFINES =
  /\b(function|def|func|fn|class|interface|type|struct|enum|trait|const|static|public|private|protected)\b/;
const IMPORT_OR_COMMENT = /^\s*(import|from|use|\/\/|\*|#)/;
const WINDOW = 20;
const K1 = 1.2;
const B = 0.75;

/** Every name in the question, rarest first; lines that look like definitions before other hits. */
export function grep(repo: Staged): Wanted[] {
  type Hit = { path: string; line: number; defines: boolean };
  const hits = new Map(names(question(repo)).map((name): [string, Hit[]] => [name, []]));
  for (const path of readCode(repo)) {
    const hunks = repo.hunks.filter((hunk) => hunk.path === path);
    for (const [index, text] of repo.lines(path).entries()) {
      const line = index + 1;
      const isChanged = hunks.some((hunk) => hunk.start <= line && line <= hunk.end);
      if (isChanged || IMPORT_OR_COMMENT.test(text)) continue;
      for (const name of new Set(names(text))) hits.get(name)?.push({ path, line, defines: defines(text, name) });
    }
  }
  return [...hits.values()]
    .flatMap((all) => {
      const definitions = all.filter((hit) => hit.defines).length;
      return all.map((hit) => ({ ...hit, rank: hit.defines ? definitions : 2 * all.length }));
    })
    .sort((a, b) => a.rank - b.rank)
    .slice(0, 400)
    .map(({ path, line, defines }) => (defines ? [path, line, line + 11] : [path, line - 2, line + 2]));
}

function defines(text: string, name: string): boolean {
  const before = text.slice(0, text.indexOf(name));
  return DEFINES.test(before) && !/[=(]/.test(before.replace(/^func \(.*?\)/, ""));
}

/** Okapi BM25 over fixed windows of lines. */
export function bm25(repo: Staged, keep: (path: string) => boolean = () => true): Wanted[] {
  const query = new Set(words(question(repo)));
  const windows: { path: string; start: number; counts: Map<string, number>; length: number; score: number }[] = [];
  const known = new Map<string, string[]>();
  const frequency = new Map<string, number>();
  for (const path of readCode(repo).filter(keep)) {
    const lines = repo.lines(path);
    for (let start = 1; start <= lines.length; start += WINDOW) {
      const all = words(lines.slice(start - 1, start - 1 + WINDOW).join("\n"), known);
      const counts = new Map<string, number>();
      for (const word of all) if (query.has(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
      for (const word of counts.keys()) frequency.set(word, (frequency.get(word) ?? 0) + 1);
      windows.push({ path, start, counts, length: all.length, score: 0 });
    }
  }
  const usualLength = windows.reduce((sum, { length }) => sum + length, 0) / windows.length;
  for (const window of windows) {
    for (const [word, count] of window.counts) {
      const holders = frequency.get(word) ?? 0;
      const rarity = Math.log(1 + (windows.length - holders + 0.5) / (holders + 0.5));
      window.score += (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * window.length) / usualLength));
    }
  }
  return windows
    .sort((a, b) => b.score - a.score)
    .slice(0, 150)
    .map(({ path, start }) => [path, start, start + WINDOW - 1]);
}

/** Reads all of head's code in one batch, and lists the files that the clone has. */
function readCode({ git, head, texts, searched }: Staged): string[] {
  const entries = git
    .text(["ls-tree", "-r", head])
    .split("\n")
    .map((row) => row.split(/[ \t]/))
    .flatMap(([, , id, path, ...more]) => (path && more.length === 0 && searched.test(path) ? [{ id, path }] : []));
  const blobs = git.bytes(["cat-file", "--batch"], { input: entries.map(({ id }) => `${id}\n`).join("") });
  const paths: string[] = [];
  let at = 0;
  for (const { path } of entries) {
    const headerEnd = blobs.indexOf("\n", at);
    const size = Number(blobs.toString("utf8", at, headerEnd).split(" ")[2]);
    at = headerEnd + 1;
    if (Number.isNaN(size)) continue;
    texts.set(path, blobs.toString("utf8", at, at + size).split("\n"));
    paths.push(path);
    at += size + 1;
  }
  return paths;
}

function question({ query, patch, hunks }: Staged): string {
  const changed = patch.split("\n").filter((line) => /^[-+](?![-+]{2})/.test(line));
  return query ?? [...changed, ...hunks.map(({ heading }) => heading)].join("\n");
}

function names(text: string): string[] {
  return text.match(/[A-Za-z_]\w{2,}/g) ?? [];
}

/** `known` holds the words of each name that was met before, since splitting is most of the work. */
function words(text: string, known = new Map<string, string[]>()): string[] {
  const parts = (name: string) =>
    name.split(/_|(?<=[a-z])(?=[A-Z])/).filter((part) => part !== name && part.length > 2);
  const all: string[] = [];
  for (const name of names(text))
    all.push(...ensure(known, name, () => [name, ...parts(name)].map((word) => word.toLowerCase())));
  return all;
}
