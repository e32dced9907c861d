// Describes one line by numbers: its shape, its place in its definition, and what it shares with the change.

import type { EditSet } from "../change/edit-set.ts";
import { ensure, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import type { Hints } from "../hints/hints.ts";
import { isBranch, isComment, isImport, isReturn, isThrow } from "../languages/line-looks.ts";
import type { Bm25 } from "../search/bm25.ts";
import { indentOf } from "../syntax/blocks.ts";
import { namesIn, termsOf } from "../text/words.ts";
import type { Place, SourceFile } from "../workspace/source-file.ts";
import { isConstructor, isType } from "../workspace/symbols.ts";

const MAX_LINE_LENGTH = 300;
const MAX_NAMES = 20;
/** Further from an edit than this, a line is simply far. */
const FAR = 200;

interface Match {
  words: number;
  names: number;
  newPairs: number;
  oldPairs: number;
  /** How much it has of the words of a name that the change uses and nothing defines, or defines and nothing uses. */
  undefinedWords: number;
  unusedWords: number;
}

export class LineDescriber {
  private readonly matches = new Map<SourceFile, Match[]>();
  private readonly undefinedTerms: string[][];
  private readonly unusedTerms: string[][];
  private readonly changedNames: Map<string, string>;

  constructor(
    private readonly edits: EditSet,
    private readonly bm25: Bm25,
    hints: Hints,
  ) {
    this.undefinedTerms = hints.undefinedNames.slice(0, MAX_NAMES).map(termsOf);
    this.unusedTerms = hints.unusedNames.slice(0, MAX_NAMES).map(termsOf);
    this.changedNames = new Map([...edits.symbols.values()].map(({ symbol, status }) => [symbol.name, status]));
  }

  describe({ file, line }: Place): Record<string, number> {
    const text = file.line(line);
    const symbol = file.symbolAt(line);
    const own = this.matchOf(file, line);
    const near = [-2, -1, 1, 2].map((step) => this.matchOf(file, line + step));
    const hunks = this.edits.fileOf(file)?.substance ?? [];
    const { kind } = classify(file.path);
    const status = symbol && !this.edits.symbols.has(symbol) ? this.changedNames.get(symbol.name) : undefined;
    return {
      words: own.words,
      names: own.names,
      newPairs: own.newPairs,
      oldPairs: own.oldPairs,
      undefinedWords: own.undefinedWords,
      unusedWords: own.unusedWords,
      unusedInName: symbol ? this.matchOf(file, symbol.line).unusedWords : 0,
      wordsAbove: Math.max(near[0]?.words ?? 0, near[1]?.words ?? 0),
      wordsBelow: Math.max(near[2]?.words ?? 0, near[3]?.words ?? 0),
      namesNear: sum(near, ({ names }) => names),
      pairsNear: sum(near, ({ newPairs, oldPairs }) => newPairs + oldPairs),
      undefinedInName: symbol ? this.matchOf(file, symbol.line).undefinedWords : 0,
      length: text.trim().length,
      isComment: Number(isComment(text) || file.codeOn(line).trim() === ""),
      isImport: Number(isImport(text)),
      isBranch: Number(isBranch(text)),
      isReturn: Number(isReturn(text)),
      isThrow: Number(isThrow(text)),
      isClosing: Number(/^\W*$/.test(text)),
      hasString: Number(/["'`]/.test(text)),
      hasComparison: Number(/[=!<>]=|&&|\|\|| (and|or|not) /.test(text)),
      opensBlock: Math.sign(indentOf(file.line(line + 1)) - indentOf(text)),
      endsParagraph: Number(file.line(line + 1).trim() === ""),
      depth: indentOf(text) - indentOf(symbol ? file.line(symbol.line) : ""),
      fromStart: symbol ? line - symbol.line : -9,
      toEnd: symbol ? symbol.end - line : -9,
      definitionLines: symbol ? 1 + symbol.end - symbol.line : 0,
      inType: Number(symbol !== undefined && (isType(symbol) || symbol.kind === "field")),
      inConstructor: Number(symbol !== undefined && isConstructor(symbol)),
      inNamesake: status === undefined ? 0 : status === "modified" ? 2 : 1,
      inEditedDefinition: Number(symbol !== undefined && this.edits.symbols.has(symbol)),
      fromEdit: Math.min(
        FAR,
        ...hunks
          .slice(0, FAR)
          .map(({ hunk }) => Math.max(hunk.headStart - line, line + 1 - hunk.headStart - hunk.added)),
      ),
      inEditedFile: Number(hunks.length > 0),
      inSource: Number(kind === "source"),
      inSample: Number(kind === "sample"),
      inConfig: Number(kind === "config"),
    };
  }

  private matchOf(file: SourceFile, line: number): Match {
    const known = ensure(this.matches, file, () => []);
    known[line + 2] ??= this.match(
      this.edits.touches(file, line) ? [] : namesIn(file.line(line).slice(0, MAX_LINE_LENGTH)),
    );
    return known[line + 2] as Match;
  }

  private match(names: string[]): Match {
    const phrase = this.bm25.phrases.match(names);
    const terms = this.undefinedTerms.length + this.unusedTerms.length > 0 ? names.flatMap(termsOf) : [];
    const bestShare = (sought: string[][]) =>
      Math.max(0, ...sought.map((own) => own.filter((term) => terms.includes(term)).length / (1 + own.length)));
    return {
      words: this.bm25.match(names).score / (this.bm25.greatestWorth || 1),
      names: Math.sqrt(phrase.names),
      newPairs: phrase.newPairs,
      oldPairs: phrase.oldPairs,
      undefinedWords: bestShare(this.undefinedTerms),
      unusedWords: bestShare(this.unusedTerms),
    };
  }
}
