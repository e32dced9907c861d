// For each changed symbol: who uses it, what it relies on and what tests it, shown or not.

import type { Change } from "../change/change.ts";
import { isUpdated } from "../change/outside-uses.ts";
import { bestFirst, firstOfEachKey, groupBy, unique } from "../collections.ts";
import type { Link } from "../resolve/links.ts";
import { type CodeSymbol, lineage, placeKey, type SourceFile } from "../workspace/source-file.ts";
import { entityKey, isLocal } from "../workspace/symbols.ts";
import type { Trees } from "../workspace/trees.ts";
import type { Printer } from "./printer.ts";
import type { ResultFragment, ResultSite, ResultSymbol } from "./result.ts";

const MAX_SITES = 20;
const MAX_SYMBOLS = 300;
/** Weaker guesses may earn a spare line of the budget, but not a place in a list of facts. */
const LEAST_LISTED = 0.25;

export function reportSymbols(
  { edits, effects, links: direct, focus }: Change,
  trees: Trees,
  fragments: ResultFragment[],
  printer: Printer,
): ResultSymbol[] {
  const shown = groupBy(
    fragments.filter(({ side }) => side === "head"),
    ({ path }) => path,
  );
  const placeOf = (file: SourceFile, line: number): Pick<ResultSite, "line" | "cell"> =>
    printer.cellPlace(file, line) ?? { line };
  const siteOf = (file: SourceFile, at: number, symbol: CodeSymbol | undefined, confidence: number): ResultSite => {
    const place = placeOf(file, at);
    const holdsPlace = ({ cell, ranges }: ResultFragment) =>
      cell === place.cell && ranges.some(([first, last]) => first <= place.line && place.line <= last);
    return {
      path: file.path,
      ...place,
      symbol: printer.masker.nameOf(symbol),
      confidence: Math.round(100 * confidence) / 100,
      shown: (shown.get(file.path) ?? []).some(holdsPlace),
    };
  };
  const list = (links: Link[], toSite: (link: Link) => ResultSite) => {
    const listed = links.filter(({ confidence }) => confidence >= LEAST_LISTED);
    return { total: listed.length, sites: listed.slice(0, MAX_SITES).map(toSite) };
  };
  const useSite = ({ file, line, confidence }: Link) => siteOf(file, line, file.symbolAt(line), confidence);
  const targetSite = ({ target, confidence }: Link) => siteOf(target.file, target.line, target, confidence);

  const isOutside = ({ file, line, target }: Link) =>
    !isLocal(target) &&
    target.file.side === "head" &&
    !edits.touches(target.file, target.line) &&
    !lineage(file.symbolAt(line)).includes(target);
  const isUpdate = (link: Link) =>
    link.usage !== "import" &&
    link.confidence >= LEAST_LISTED &&
    link.target.file.side === "head" &&
    isUpdated(link, edits);
  const dependencies = groupBy(direct.fromAdded.filter(isOutside), ({ file, line }) => file.symbolAt(line));
  const usersOf = new Map(direct.users.map((users) => [users.symbol, users]));
  const holdsChange = (symbol: CodeSymbol) =>
    [...edits.symbols.keys()].some((changed) => lineage(changed).includes(symbol));
  const symbols = new Set([...edits.symbols.keys(), ...usersOf.keys(), ...effects.keys()]);

  const isInFocus = (symbol: CodeSymbol) => focus.factor(symbol, ...(usersOf.get(symbol)?.links ?? [])) === 1;
  return [...symbols]
    .filter((symbol) => isInFocus(symbol) && !edits.fileOf(symbol.file)?.change.generated)
    .slice(0, MAX_SYMBOLS)
    .map((symbol) => {
      const users = usersOf.get(symbol);
      const { callers, tests } = users ?? { callers: [], tests: [] };
      const relied = bestFirst(
        dependencies.get(symbol) ?? [],
        ({ confidence, usage }) => confidence + Number(usage === "call") / 10,
      );
      const distinct = firstOfEachKey(relied, ({ target }) => entityKey(target));
      const status =
        edits.symbols.get(symbol)?.status ?? (holdsChange(symbol) || effects.has(symbol) ? "modified" : "unchanged");
      const { list: done = [], conditions = [] } = effects.get(symbol) ?? {};
      const updated = firstOfEachKey(users?.links.filter(isUpdate) ?? [], placeKey);
      const inTests = updated.filter(({ file, line }) => file.isTestAt(line)).length;
      return {
        path: symbol.file.path,
        side: symbol.file.side,
        ...placeOf(symbol.file, symbol.line),
        name: printer.masker.nameOf(symbol) ?? "",
        kind: symbol.kind,
        status,
        effects:
          done.length === 0 && users?.exposure && status === "modified"
            ? ["body-changed"]
            : unique(done.map(({ kind }) => kind)),
        effectsOn: Object.fromEntries(
          Array.from(
            groupBy(
              done.filter(({ name }) => name),
              ({ kind }) => kind,
            ),
            ([kind, own]) => [kind, own.map(({ name = "" }) => printer.masker.text(name))],
          ),
        ),
        updated: { callers: updated.length - inTests, tests: inTests },
        conditions: conditions.map(({ parameter: { name }, whenSet }) => (whenSet ? name : `not ${name}`)),
        callers: list(callers, useSite),
        dependencies: list(distinct, targetSite),
        tests: list(tests, useSite),
        unsearched: users?.unsearched ?? (edits.symbols.has(symbol) ? 0 : trees.mentions(symbol.name).size),
      };
    });
}
