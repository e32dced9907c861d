// Describes by numbers where a line stands from the nearest edit, and from the nearest call of an edited definition.

import type { Change } from "../change/change.ts";
import type { EditedFile } from "../change/edit-set.ts";
import { ensure, groupBy, sum, unique } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { wordsOf } from "../files/keys.ts";
import type { Link } from "../resolve/links.ts";
import { indentOf } from "../syntax/blocks.ts";
import { linesFrom } from "../text/lines.ts";
import type { CodeSymbol, Place, SourceFile } from "../workspace/source-file.ts";
import type { Numbers } from "./forest.ts";

const MAX_EDITS = 200;
/** Further from an edit than this, what lies between is not read. */
const NEAR = 80;

export class PlaceDescriber {
  private readonly calls: Map<CodeSymbol | SourceFile, Link[]>;
  private readonly files = new Map<SourceFile, Numbers>();
  private readonly likenesses = new Map<CodeSymbol, number>();
  private readonly editedNames: string[][];

  constructor(private readonly change: Change) {
    const edited = [...change.edits.symbols.keys()].filter(({ file, line }) => !file.isTestAt(line));
    this.editedNames = edited.slice(0, MAX_EDITS).map(({ name }) => wordsOf(name));
    const calls = change.links.users.flatMap(({ callers }) => callers);
    this.calls = groupBy(calls, ({ file, line }) => file.symbolAt(line) ?? file);
  }

  ofFile(file: SourceFile): Numbers {
    return ensure(this.files, file, () => {
      const { edits } = this.change;
      const product = edits.files.filter(
        ({ change, substance }) => substance.length > 0 && classify(change.path).kind !== "test",
      );
      const sizeOf = (edited?: EditedFile) =>
        sum(edited?.substance ?? [], ({ hunk }) => Math.sqrt(hunk.added + hunk.removed));
      const shareWhere = (test: (path: string) => boolean) =>
        sum(product, (edited) => (test(edited.change.path) ? sizeOf(edited) : 0)) / (sum(product, sizeOf) || 1);
      const endingOf = (path: string) => path.slice(path.search(/[^./]*$/));
      return {
        lines: file.lines.length,
        isParsed: Number(file.language !== undefined),
        ofEdits: shareWhere((path) => path === file.path),
        ofEnding: shareWhere((path) => endingOf(path) === endingOf(file.path)),
        ofKind: shareWhere((path) => classify(path).kind === classify(file.path).kind),
      };
    });
  }

  ofLine({ file, line }: Place): Numbers {
    const calls = this.calls.get(file.symbolAt(line) ?? file) ?? [];
    const call = nearest(calls, (one) => Math.abs(one.line - line));
    const afterCall = call ? line - call.line : 0;
    return {
      ...this.fromEdit({ file, line }),
      likeName: this.likenessOf(file.symbolAt(line)),
      call: (call?.confidence ?? 0) / (1 + Math.abs(afterCall)),
      afterCall,
    };
  }

  /** 0 outside the edited files. The rest of an edited function counts as near, however long it is. */
  nearnessOf(place: Place): number {
    const { nearness = 0, editedLines = 0 } = this.fromEdit(place);
    return nearness * (editedLines > 0 ? 4 : 1);
  }

  /** `closeFile` often has to follow `openFile`. */
  private likenessOf(symbol: CodeSymbol | undefined): number {
    if (!symbol || this.change.edits.symbols.has(symbol)) return 0;
    return ensure(this.likenesses, symbol, () => {
      const own = wordsOf(symbol.name);
      const likeness = (other: string[]) =>
        own.filter((word) => other.includes(word)).length / (unique([...own, ...other]).length || 1);
      return Math.max(0, ...this.editedNames.map(likeness));
    });
  }

  private fromEdit({ file, line }: Place): Numbers {
    const { edits } = this.change;
    const hunks = (edits.fileOf(file)?.substance ?? []).slice(0, MAX_EDITS).map(({ hunk }) => hunk);
    const distanceTo = ({ headStart, added }: (typeof hunks)[number]) =>
      Math.max(1, headStart - line, line + 1 - headStart - added);
    const hunk = nearest(hunks, distanceTo);
    if (!hunk) return {};
    const { headStart, added, removed } = hunk;
    const distance = distanceTo(hunk);
    const [first, last] = line < headStart ? [line + 1, headStart - 1] : [headStart + added, line - 1];
    const between = distance > NEAR ? [] : linesFrom(first, last);
    const depths = between.map((at) => indentOf(file.line(at))).filter((depth) => depth >= 0);
    const [own, edited] = [indentOf(file.line(line)), Math.max(0, indentOf(file.line(headStart)))];
    const [symbol, editedSymbol] = [file.symbolAt(line), file.symbolAt(headStart)];
    const changed = symbol && edits.symbols.get(symbol)?.lines;
    return {
      nearness: 1 / distance,
      allNearness: sum(hunks, (other) => 1 / (5 + distanceTo(other))),
      side: line < headStart ? -1 : 1,
      added,
      removed,
      deeper: Math.sign(own - edited),
      isInBlock: Number(distance <= NEAR && Math.min(own, ...depths) >= edited),
      definitionsBetween: distance > NEAR ? NEAR : new Set(between.flatMap((at) => file.symbolAt(at) ?? [])).size,
      isSameDefinition: Number(symbol !== undefined && symbol === editedSymbol),
      isSameOwner: Number(symbol?.parent === editedSymbol?.parent),
      editedLines: changed ? changed.head.length + changed.base.length : 0,
    };
  }
}

function nearest<T>(items: T[], distanceOf: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>(
    (best, item) => (best && distanceOf(best) <= distanceOf(item) ? best : item),
    undefined,
  );
}
