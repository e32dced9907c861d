// The one way from a file's line to a row of the output: it masks credentials and cuts endless lines.

import { ensure } from "../collections.ts";
import { type CellPlace, cellPlaces, isNotebook } from "../repo/notebook.ts";
import { clip } from "../text/wording.ts";
import type { Masker } from "../workspace/masker.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Row } from "./page.ts";
import type { ReportedPlace } from "./place.ts";

// A changed line is the subject, so it gets more room than a line that is only context.
const MAX_CHANGED_LINE = 2000;
const MAX_OTHER_LINE = 400;

export interface PrintedRow extends Row {
  redacted?: boolean;
  truncated?: boolean;
  /** In a notebook. */
  place?: CellPlace;
}

export class Printer {
  private readonly places = new Map<SourceFile, CellPlace[]>();

  constructor(readonly masker: Masker) {}

  row(file: SourceFile, line: number, mark: Row["mark"]): PrintedRow {
    const whole = this.masker.line(file, line);
    const text = clipLine(whole, mark);
    const place = this.cellPlace(file, line);
    return { mark, line, text, redacted: whole !== file.line(line), truncated: text !== whole, place };
  }

  /** A place as a result gives it. In a notebook, a separator stands for its cell's first line. */
  place(file: SourceFile, line: number): ReportedPlace {
    const inCell = this.cellPlace(file, line);
    return inCell ? { path: file.path, line: Math.max(1, inCell.line), cell: inCell.cell } : { path: file.path, line };
  }

  /** Undefined outside a notebook. */
  cellPlace(file: SourceFile, line: number): CellPlace | undefined {
    return isNotebook(file.path) ? ensure(this.places, file, () => cellPlaces(file.lines))[line - 1] : undefined;
  }
}

export function clipLine(text: string, mark: Row["mark"] = " "): string {
  return clip(text, mark === " " ? MAX_OTHER_LINE : MAX_CHANGED_LINE);
}
