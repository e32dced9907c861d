// A place as a result gives it, and as a reader is told it.

export interface ReportedPlace {
  path: string;
  line: number;
  /** In a notebook: the cell within which `line` counts. */
  cell?: number;
}

export function describePlace({ path, line, cell }: ReportedPlace): string {
  return `${path}${cell ? `, cell ${cell}` : ""}:${line}`;
}
