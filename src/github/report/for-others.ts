// The report's table of what changed for other code: each definition's effects, its users and its tests.

import type { Effect, EffectKind } from "../../change/effects.ts";
import { bestFirst } from "../../collections.ts";
import { isTestPath } from "../../files/classify.ts";
import { wordEffects } from "../../render/effect-wording.ts";
import type { ResultSymbol } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import { visible } from "../../visible.ts";
import { inertName } from "./inert-text.ts";
import { type Commits, permalink } from "./permalink.ts";

const HEADER = "| What changed for others | Users | Tests |\n|---|---|---|";
/** These leave the way a definition is used as it was. */
const INWARD = ["body-changed", "comments-only", "added"];

/** The older definitions whose change can reach other code, those that change how they are used first. */
export function changedForOthers(symbols: ResultSymbol[]): ResultSymbol[] {
  const isOutward = ({ effects }: ResultSymbol) => effects.some((effect) => !INWARD.includes(effect));
  const reaching = symbols.filter((symbol) => {
    const { status, kind, path, effects, callers, updated, tests } = symbol;
    const isEdited = status !== "added" && effects.some((effect) => effect !== "comments-only");
    const users = callers.total + (isOutward(symbol) ? updated.callers + tests.total : 0);
    return isEdited && kind !== "test" && !isTestPath(path) && users > 0;
  });
  const risk = (symbol: ResultSymbol) =>
    2 * Number(symbol.status === "removed") +
    Number(isOutward(symbol)) +
    Number(changesItsUse(symbol)) +
    symbol.callers.total / (symbol.callers.total + 5);
  return bestFirst(reaching, risk);
}

function changesItsUse({ effects }: ResultSymbol): boolean {
  return effects.some((effect) => /^(parameter|default|case)-/.test(effect));
}

export function renderTable(symbols: ResultSymbol[], commits: Commits): string {
  // In a table a bar ends the cell, even inside code.
  const quote = (name: string) => inertName(name.replaceAll("\\|", "\\ |")).replaceAll("|", "\\|");
  const rows = symbols.map((symbol) => {
    const { name, line, effects, effectsOn, conditions } = symbol;
    const all = effects.flatMap((kind): Effect[] =>
      (effectsOn[kind] ?? [undefined]).map((one) => ({ kind: kind as EffectKind, name: one })),
    );
    const when = conditions.length > 0 ? `, under ${quote(`if ${conditions.join(" and ")}`)}` : "";
    const hasNamesake = symbols.some((other) => other.name === name && other.path !== symbol.path);
    const where = hasNamesake ? ` in ${quote(visible(symbol.path))}` : "";
    const what = `[${quote(name)}](${permalink(commits, symbol, line)})${where} ${wordEffects(all, quote)}${when}`;
    return `| ${what} | ${usersOf(symbol)} | ${testsOf(symbol)} |`;
  });
  return rows.length > 0 ? [HEADER, ...rows].join("\n") : "";
}

function usersOf({ kind, status, callers, updated, unsearched }: ResultSymbol): string {
  const total = callers.total + updated.callers;
  const uses = plural(total, kind === "function" ? "call" : "use");
  if (total === 0) return "none found";
  if (status === "removed") return `${uses} left`;
  const found = unsearched > 0 ? `${uses} found` : uses;
  if (updated.callers === 0) return `${found}, ${total === 1 ? "not" : "none"} changed`;
  if (callers.total > 0) return `${updated.callers} of ${found} updated`;
  return total === 1 ? `${found}, updated` : `all ${found} updated`;
}

function testsOf({ tests, updated, unsearched }: ResultSymbol): string {
  const total = tests.total + updated.tests;
  if (total === 0) return unsearched > 0 ? "none found" : "no test names it";
  return plural(total, "use") + (updated.tests > 0 ? `, ${updated.tests} changed` : "");
}
