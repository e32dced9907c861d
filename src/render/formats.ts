import { stringify } from "yaml";
import type { NeighbourhoodNode } from "./graph.ts";
import type { Result } from "./result.ts";

/** One selection, as data and as the Markdown that the budget was measured on. */
export interface Context {
  result: Result;
  markdown: string;
  /** What was explored, best-ranked first. */
  graph: NeighbourhoodNode[];
  /** The kinds of finding that were found and that the `fail-on` option names. */
  failures: string[];
}

export const FORMATS = ["markdown", "json", "yaml"] as const;
export type Format = (typeof FORMATS)[number];

export function format({ result, markdown }: Context, name: Format): string {
  switch (name) {
    case "markdown":
      return markdown;
    case "json":
      return `${JSON.stringify(result, null, 2)}\n`;
    case "yaml":
      return stringify(result, { lineWidth: 0, aliasDuplicateObjects: false, compat: "yaml-1.1" });
  }
}
