// Hides credentials. Whatever may be quoted in the output, or searched for and then quoted, is read through this.

import { ensure } from "../collections.ts";
import { writingOf } from "../files/writing.ts";
import { linesFrom } from "../text/lines.ts";
import { redactorOf, redactText } from "../text/redact.ts";
import type { CodeSymbol, Place, SourceFile } from "./source-file.ts";
import { qualifiedName } from "./symbols.ts";

export class Masker {
  private readonly redactors = new Map<SourceFile, (index: number) => string>();

  constructor(private readonly isOn: boolean) {}

  text(text: string): string {
    return this.isOn ? redactText(text) : text;
  }

  line(file: SourceFile, line: number): string {
    if (!this.isOn) return file.line(line);
    return ensure(this.redactors, file, () => redactorOf(file.lines, writingOf(file.path)))(line - 1);
  }

  /** Whether any of these lines has a secret. */
  masks(file: SourceFile, first: number, last = first): boolean {
    return linesFrom(first, last).some((line) => this.line(file, line) !== file.line(line));
  }

  /** Whether `text` stands on the line only where that is masked, so that to quote it would give a secret away. */
  hides({ file, line }: Place, text: string): boolean {
    return file.line(line).includes(text) && !this.line(file, line).includes(text);
  }

  nameOf(symbol: CodeSymbol | undefined): string | null {
    return symbol ? this.text(qualifiedName(symbol)) : null;
  }
}
