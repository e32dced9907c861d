// The report's table of what changed for other code. It says only what is certain: a search for uses may miss some, so
// it names a few, and never counts them or says that there are none.

import type { Effect, EffectKind } from "../../change/effects.ts";
import { bestFirst, firstOfEachKey } from "../../collections.ts";
import { isTestPath } from "../../files/classify.ts";
import { wordEffects } from "../../render/effect-wording.ts";
import type { ResultSite, ResultSymbol } from "../../report/result.ts";
import { visible } from "../../visible.ts";
import { inertName, inertSpan } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";

const HEADER = "| What changed for others | Uses outside the diff include |\n|---|---|";
const NAMED_USES = 2;
/** These leave the way a definition is used as it was. */
const INWARD = ["body-changed", "comments-only", "added"];
/** A name that is gone and still used is a lead. A new member or a new value asks nothing of those who use it. */
const NO_ROW = [...INWARD, "removed", "renamed", "moved", "member-removed", "member-added", "value-changed"];

/** Whether it is an older definition whose change can reach other code. */
export function reachesOthers({ status, kind, path, effects, callers, updated, tests }: ResultSymbol): boolean {
  const isEdited = status !== "added" && effects.some((effect) => effect !== "comments-only");
  const isOutward = effects.some((effect) => !INWARD.includes(effect));
  const users = callers.total + (isOutward ? updated.callers + tests.total : 0);
  return isEdited && kind !== "test" && !isTestPath(path) && users > 0;
}

/** The definitions that earn a row, the most used first. */
export function changedForOthers(symbols: ResultSymbol[]): ResultSymbol[] {
  const earnsRow = (symbol: ResultSymbol) =>
    symbol.status === "modified" && reachesOthers(symbol) && wordsFor(symbol, String) && certainUses(symbol).length > 0;
  return bestFirst(symbols.filter(earnsRow), ({ callers }) => callers.total);
}

export function renderTable(symbols: ResultSymbol[], commits: Commits): string {
  // In a table a bar ends the cell, even inside code.
  const quote = (name: string, inert = inertName) => inert(name.replaceAll("\\|", "\\ |")).replaceAll("|", "\\|");
  const linkTo = (site: ResultSite) =>
    `[${quote(visible(`${site.path}:${site.line}`), inertSpan)}](${permalink(commits, site, site.line)})`;
  const rows = symbols.map((symbol) => {
    const { name, line } = symbol;
    const hasNamesake = symbols.some((other) => other.name === name && other.path !== symbol.path);
    const where = hasNamesake ? ` in ${quote(visible(symbol.path))}` : "";
    const what = `[${quote(name)}](${permalink(commits, symbol, line)})${where} ${wordsFor(symbol, (text) => quote(text))}`;
    return `| ${what} | ${certainUses(symbol).slice(0, NAMED_USES).map(linkTo).join(", ")} |`;
  });
  return rows.length > 0 ? [HEADER, ...rows].join("\n") : "";
}

function wordsFor({ effects, effectsOn }: ResultSymbol, quote: (name: string) => string): string {
  const told = effects.filter((kind) => !NO_ROW.includes(kind));
  const all = told.flatMap((kind): Effect[] =>
    (effectsOn[kind] ?? [undefined]).map((name) => ({ kind: kind as EffectKind, name })),
  );
  return wordEffects(all, quote);
}

/** One in each file. A notebook's line means nothing without its cell. */
function certainUses({ callers, tests }: ResultSymbol): ResultSite[] {
  const certain = [...callers.sites, ...tests.sites].filter(({ confidence, cell }) => confidence === 1 && !cell);
  return firstOfEachKey(certain, ({ path }) => path);
}
