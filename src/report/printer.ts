import { ensure } from "../collections.ts";
import { type CellPlace, cellPlaces, isNotebook } from "../repo/notebook.ts";
import { mayHoldKey, redactLines, redactText } from "../text/redact.ts";
import { countTokens } from "../text/tokens.ts";
import { clip } from "../text/wording.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import { type CodeSymbol, isConstructor, qualifiedName } from "../workspace/symbols.ts";
import type { Row } from "./page.ts";

// A changed line is the subject, so it gets more room than a line that is only context.
const MAX_CHANGED_LINE = 2000;
const MAX_OTHER_LINE = 400;
const MAX_NAME = 60;

export interface PrintedRow extends Row {
  redacted?: boolean;
  truncated?: boolean;
  /** In a notebook. */
  place?: CellPlace;
}

/** The one way from a repository's text to the output: it masks credentials, cuts endless lines and prices the rest. */
export class Printer {
  private readonly safe = new Map<SourceFile, readonly string[]>();
  private readonly places = new Map<SourceFile, CellPlace[]>();
  private readonly keyHolders = new Map<SourceFile, boolean>();
  private readonly costs = new Map<string, number>();

  constructor(private readonly redact: boolean) {}

  safeLines(file: SourceFile): readonly string[] {
    return this.redact ? ensure(this.safe, file, () => redactLines(file.lines)) : file.lines;
  }

  safeText(text: string): string {
    return this.redact ? redactText(text) : text;
  }

  row(file: SourceFile, line: number, mark: Row["mark"]): PrintedRow {
    // Only a private key spans lines, so most files need not be masked whole.
    const hasKey = ensure(this.keyHolders, file, () => mayHoldKey(file.lines));
    const whole = hasKey ? (this.safeLines(file)[line - 1] ?? "") : this.safeText(file.line(line));
    const text = clip(whole, mark === " " ? MAX_OTHER_LINE : MAX_CHANGED_LINE);
    const place = this.cellPlace(file, line);
    return { mark, line, text, redacted: whole !== file.line(line), truncated: text !== whole, place };
  }

  /** Undefined outside a notebook. */
  cellPlace(file: SourceFile, line: number): CellPlace | undefined {
    return isNotebook(file.path) ? ensure(this.places, file, () => cellPlaces(file.lines))[line - 1] : undefined;
  }

  name(symbol: CodeSymbol | undefined): string | null {
    return symbol ? this.safeText(qualifiedName(symbol)) : null;
  }

  /** A name as a reason gives it. */
  shortName(symbol: CodeSymbol): string {
    return symbol.kind === "test"
      ? "a changed test"
      : clip(this.safeText(((isConstructor(symbol) && symbol.parent) || symbol).name), MAX_NAME);
  }

  /** An estimate, from the line alone and before masking. The rendered whole is counted afterwards. */
  costOfLine(file: SourceFile, line: number, mark: Row["mark"] | "" = ""): number {
    const limit = mark === "+" || mark === "-" ? MAX_CHANGED_LINE : MAX_OTHER_LINE;
    return this.costOf(mark + clip(file.line(line), limit));
  }

  costOf(line: string): number {
    return line === "" ? 0 : ensure(this.costs, line, () => countTokens(`${line}\n`));
  }
}
