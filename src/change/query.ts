import { unique } from "../collections.ts";
import type { Printer } from "../report/printer.ts";
import type { Query } from "../search/bm25.ts";
import { withoutFiller } from "../text/words.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { qualifiedName } from "../workspace/symbols.ts";
import type { EditSet } from "./edit-set.ts";

const MAX_FILES = 60;
const MAX_LINES = 300;
/** How much the lines beside an edit count, against its own. */
const BESIDE = 0.3;
/** What is left of the diff's own words when a question is asked. */
const BESIDE_QUESTION = 0.05;

/** A change in words. They come from masked lines: a reason quotes them, and must not quote a credential. */
export function queryOf({ files, symbols }: EditSet, printer: Printer, question: string): Query {
  const textOf = (file: SourceFile | undefined, lines: Iterable<number>) =>
    file
      ? [...lines]
          .slice(0, MAX_LINES)
          .map((line) => printer.row(file, line, " ").text)
          .join("\n")
      : "";
  const names = unique([...symbols.keys()].slice(0, MAX_LINES).map(qualifiedName));
  const lines = [
    ...files.slice(0, MAX_FILES).flatMap(({ head, base, added, removed, importance, change }) => [
      { text: textOf(head, added), weight: importance },
      { text: textOf(base, removed), weight: importance, isOld: true },
      {
        text: textOf(
          head,
          change.hunks.flatMap((hunk) => [hunk.headStart - 1, hunk.headStart + hunk.added]),
        ),
        weight: BESIDE * importance,
        isOld: true,
      },
    ]),
    { text: printer.safeText(names.join("\n")), weight: 1 },
  ];
  if (!question) return lines;
  return [
    ...lines.map((part) => ({ ...part, weight: part.weight * BESIDE_QUESTION })),
    { text: withoutFiller(question), weight: 10 },
  ];
}
