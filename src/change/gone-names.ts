// The definitions that the change takes away, and what became of each: it was renamed, moved or removed.

import { bestFirst, ensure, groupBy, sum } from "../collections.ts";
import { lexemesOf } from "../text/lexemes.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";
import { isLocal, parametersOf, qualifiedName } from "../workspace/symbols.ts";
import type { Side } from "../workspace/trees.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { EditedFile, EditSet } from "./edit-set.ts";

/** How alike two definitions must be, when the new one takes the old one's place and when it does not. */
const LEAST_LIKENESS = { inPlace: 0.7, elsewhere: 0.85 };
/** In lexemes. A trivial definition is like many others, and in a short one every word matters. */
const [TRIVIAL, SHORT] = [12, 25];
const MOST_COMPARED = 50;

export interface GoneName {
  /** In base. */
  symbol: CodeSymbol;
  /** The definition that it became, in the same file and under the same owner. */
  renamedTo?: CodeSymbol;
  /** The definition of the same name that it became, in another file or under another owner. */
  movedTo?: CodeSymbol;
}

/** A definition that only one side has. */
interface Unpaired {
  symbol: CodeSymbol;
  /** Its file, its owner and its kind. */
  home: string;
  /** Its home, its hunk, and its turn among those that share both. */
  place: string;
}

export function goneNamesIn(edits: EditSet, workspace: Workspace): GoneName[] {
  const on = (side: Side) => edits.files.flatMap((file) => unpairedIn(file, side, workspace));
  const gone = on("base");
  const fresh = gone.length > 0 ? on("head") : [];
  const keys = [({ place }: Unpaired) => place, ({ home }: Unpaired) => home, ({ symbol }: Unpaired) => symbol.name];
  const groups = keys.map((keyOf) => ({ keyOf, byKey: groupBy(fresh, keyOf) }));
  const texts = new Map<Unpaired, string[]>();
  const textOf = (one: Unpaired) => ensure(texts, one, () => namelessText(one.symbol));
  const pairs = gone.flatMap((was) => {
    const lists = groups.map(({ keyOf, byKey }) => byKey.get(keyOf(was)) ?? []);
    const candidates = new Set(lists.filter(({ length }) => length <= MOST_COMPARED).flat());
    return Array.from(candidates, (is) => ({ was, is, fit: fitOf(textOf(was), textOf(is), was.place === is.place) }));
  });
  const fitting = bestFirst(pairs, ({ fit }) => fit).filter(({ fit }) => fit > 0);
  const [byOld, byNew] = [groupBy(fitting, ({ was }) => was), groupBy(fitting, ({ is }) => is)];
  const clearBest = ([best, next]: typeof pairs = []) => (best?.fit === next?.fit ? undefined : best);
  return gone.map((was) => {
    const { symbol } = was;
    const best = clearBest(byOld.get(was));
    const successor = best && clearBest(byNew.get(best.is)) === best ? best.is.symbol : undefined;
    return successor?.name === symbol.name ? { symbol, movedTo: successor } : { symbol, renamedTo: successor };
  });
}

function unpairedIn(file: EditedFile, side: Side, workspace: Workspace): Unpaired[] {
  const { head, base, added, removed, change } = file;
  // With a side unparsed, a missing counterpart proves nothing.
  if ([head, base].some((source) => source && !source.language)) return [];
  const symbols = (file[side]?.symbols ?? [])
    .filter((symbol) => (side === "head" ? added : removed).has(symbol.line) && isOffered(symbol))
    .filter((symbol) => !workspace.counterpartOf(symbol))
    .sort((a, b) => a.line - b.line);
  const homeOf = (symbol: CodeSymbol) =>
    `${change.path} ${qualifiedName(symbol).slice(0, -symbol.name.length)} ${symbol.kind} ${symbol.reach}`;
  const hunkOf = ({ line }: CodeSymbol) => change.hunks.findLastIndex((hunk) => hunk[`${side}Start`] <= line);
  return [...groupBy(symbols, (symbol) => `${homeOf(symbol)} ${hunkOf(symbol)}`)].flatMap(([hunk, own]) =>
    own.map((symbol, turn) => ({ symbol, home: homeOf(symbol), place: `${hunk} ${turn} of ${own.length}` })),
  );
}

function isOffered(symbol: CodeSymbol): boolean {
  const { standalone, kind, name } = symbol;
  return standalone && !isLocal(symbol) && kind !== "test" && kind !== "alias" && name !== "_";
}

/** Its lexemes, with its own name and those of its parameters blanked. */
function namelessText(symbol: CodeSymbol): string[] {
  const names = [symbol, ...parametersOf(symbol)].map(({ name }) => name);
  const lines = linesFrom(symbol.line, symbol.end).map((line) => symbol.file.codeOn(line));
  return lexemesOf(lines).map((lexeme) => (names.includes(lexeme) ? "" : lexeme));
}

/** Zero unless the second may be what the first became. */
function fitOf(was: string[], is: string[], isInPlace: boolean): number {
  const likeness = likenessOf(was, is);
  if (!isInPlace)
    return was.length >= TRIVIAL && likeness >= (was.length < SHORT ? 1 : LEAST_LIKENESS.elsewhere) ? likeness : 0;
  const losesWord = was.length < SHORT && was.some((lexeme) => /\w/.test(lexeme) && !is.includes(lexeme));
  // Being in place only decides between equals.
  return likeness >= LEAST_LIKENESS.inPlace && !losesWord ? likeness + 0.001 : 0;
}

/** The share of their pairs of adjacent lexemes that both have. */
function likenessOf(one: string[], other: string[]): number {
  const pairsIn = (text: string[]) => groupBy(text.keys(), (at) => `${text[at - 1]} ${text[at]}`);
  const theirs = pairsIn(other);
  const shared = sum(pairsIn(one), ([pair, { length }]) => Math.min(length, theirs.get(pair)?.length ?? 0));
  return (2 * shared) / (one.length + other.length);
}
