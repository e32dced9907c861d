// A diff as a search query. Its words come from masked lines, because a reason may quote them.

import { unique } from "../collections.ts";
import type { Query } from "../search/bm25.ts";
import { linesFrom } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import { withoutFiller } from "../text/words.ts";
import type { Masker } from "../workspace/masker.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { qualifiedName } from "../workspace/symbols.ts";
import { countCodeLines, type EditSet } from "./edit-set.ts";

const MAX_FILES = 60;
const MAX_LINES = 300;
const MAX_LINE_LENGTH = 400;
/** How much the lines beside an edit count, against its own. */
const BESIDE = 0.3;
/** What is left of the diff's own words when a question is asked. */
const BESIDE_QUESTION = 0.05;

export function queryOf({ files, symbols }: EditSet, masker: Masker, question: string): Query {
  const textOf = (file: SourceFile | undefined, lines: Iterable<number>) =>
    file
      ? [...lines]
          .slice(0, MAX_LINES)
          .map((line) => clip(masker.line(file, line), MAX_LINE_LENGTH))
          .join("\n")
      : "";
  const names = unique(
    [...symbols.values()]
      .filter(countCodeLines)
      .slice(0, MAX_LINES)
      .map(({ symbol }) => qualifiedName(symbol)),
  );
  const lines = [
    ...files.slice(0, MAX_FILES).flatMap(({ head, base, importance, substance }) => [
      // The comments within an edit of code often say best what it is about.
      {
        text: textOf(
          head,
          substance.flatMap(({ hunk }) => linesFrom(hunk.headStart, hunk.headStart + hunk.added - 1)),
        ),
        weight: importance,
      },
      {
        text: textOf(
          base,
          substance.flatMap(({ removed }) => removed),
        ),
        weight: importance,
        isOld: true,
      },
      {
        text: textOf(
          head,
          substance.flatMap(({ hunk }) => [hunk.headStart - 1, hunk.headStart + hunk.added]),
        ),
        weight: BESIDE * importance,
        isOld: true,
      },
    ]),
    { text: masker.text(names.join("\n")), weight: 1 },
  ];
  if (!question) return lines;
  return [
    ...lines.map((part) => ({ ...part, weight: part.weight * BESIDE_QUESTION })),
    { text: withoutFiller(question), weight: 10 },
  ];
}
