// The places that a task in words names exactly: by a stack frame, a quoted message or an identifier.

import { bestFirst, groupBy } from "../collections.ts";
import type { Entities } from "../search/entities.ts";
import { namesIn } from "../text/words.ts";
import { findSymbols } from "../workspace/find-symbols.ts";
import type { CodeSymbol, Place } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";

const MOST = { identifiers: 12, namesakes: 4, frames: 8, quotes: 5, holders: 4 };

interface NamedPlace extends Place {
  weight: number;
  kind: "in-stack-trace" | "has-quote" | "named-in-task";
  /** Set when the text names a definition, rather than a line. */
  symbol?: CodeSymbol;
}

export interface Named {
  places: NamedPlace[];
  /** Files that the text names. */
  paths: Set<string>;
  /** The share of the identifiers that name a definition. */
  hitRatio: number;
}

export function findNamedPlaces(workspace: Workspace, { identifiers, paths, quotes, frames }: Entities): Named {
  const byName = groupBy(workspace.after.files.keys(), (path) => path.slice(path.lastIndexOf("/") + 1));
  /** The files that share most of their ending with a path from another machine. */
  const locate = (written: string) => {
    const parts = written.split("/").reverse();
    const shared = (path: string) => {
      const own = path.split("/").reverse();
      const differs = own.findIndex((part, index) => part !== parts[index]);
      return differs < 0 ? own.length + 1 : differs;
    };
    const isLibrary = /node_modules|site-packages|\/pkg\/mod\/|\/rustc\/|\.cargo\//.test(written);
    const ranked = bestFirst(byName.get(parts[0] ?? "") ?? [], shared).filter(
      (path) => shared(path) > Number(isLibrary),
    );
    const best = ranked.filter((path) => shared(path) === shared(ranked[0] ?? ""));
    return best.length <= MOST.namesakes ? best : [];
  };

  const inTraces = frames.flatMap(({ path, line }) =>
    locate(path)
      .slice(0, 1)
      .map((found) => ({ found, line })),
  );
  const fromFrames = inTraces.slice(0, MOST.frames).flatMap(({ found, line }, depth): NamedPlace[] => {
    const file = workspace.open(found);
    return file && line <= file.lines.length
      ? [{ file, line, weight: 2 / (1 + depth / 2), kind: "in-stack-trace" }]
      : [];
  });
  const fromQuotes = quotes.slice(0, MOST.quotes).flatMap((quote) => linesQuoting(workspace, quote));

  const rarest = bestFirst(
    identifiers.filter((word) => locate(word).length === 0),
    (word) => -workspace.mentions(namesIn(word).at(-1) ?? "").size || -Infinity,
  );
  const named = rarest.slice(0, MOST.identifiers).map((word) => {
    const exact = findSymbols(workspace, word);
    // `options.timeout` qualifies by a variable, not a type.
    return (exact.length > 0 ? exact : findSymbols(workspace, namesIn(word).at(-1) ?? "")).slice(0, MOST.namesakes);
  });
  const fromNames = named.flatMap((symbols) =>
    symbols.map(
      (symbol): NamedPlace => ({
        file: symbol.file,
        line: symbol.line,
        symbol,
        weight: 1 / symbols.length,
        kind: "named-in-task",
      }),
    ),
  );
  const places = [...fromFrames, ...fromQuotes, ...fromNames];
  for (const { file, line } of places) file.reveal([line]);
  return {
    places,
    paths: new Set([...paths.flatMap(locate), ...inTraces.map(({ found }) => found)]),
    hitRatio: named.filter((symbols) => symbols.length > 0).length / Math.max(1, named.length),
  };
}

/** A message has its values filled in, so the longest run of plain words is sought. */
function linesQuoting(workspace: Workspace, quote: string): NamedPlace[] {
  const [phrase = ""] = bestFirst(quote.match(/[A-Za-z]+(?: [A-Za-z]+)+/g) ?? [], ({ length }) => length);
  const holders =
    phrase.length < 10 ? [] : workspace.text.filesWith(phrase).filter((path) => workspace.languageAt(path));
  return (holders.length <= MOST.holders ? holders : []).flatMap((path) => {
    const file = workspace.open(path);
    const line = 1 + (file?.lines.findIndex((text) => text.includes(phrase)) ?? -1);
    return file && line > 0 ? { file, line, weight: 1.5 / holders.length, kind: "has-quote" as const } : [];
  });
}
