// Writes a context in any of the formats.

import { Document, Scalar, visit } from "yaml";
import { DiffhaloError } from "../errors.ts";
import type { NeighbourhoodNode } from "../report/neighbourhood.ts";
import { type Result, resultSchema } from "../report/result.ts";
import type { Verdict } from "../report/verdict.ts";
import { visibleJson, visibleLines } from "../visible.ts";
import { renderCodeQuality } from "./code-quality.ts";
import { renderSarif } from "./sarif.ts";

/** One selection, as data and as the Markdown that the budget was measured on. */
export interface Context extends Verdict {
  result: Result;
  markdown: string;
  /** What was explored, best-ranked first. */
  graph: NeighbourhoodNode[];
}

export const FORMATS = ["markdown", "json", "yaml", "html", "sarif", "codequality"] as const;
export type Format = (typeof FORMATS)[number];

/** The text of a context in one format. */
export async function format(context: Context, name: Format): Promise<string> {
  const { result, markdown } = context;
  switch (name) {
    case "markdown":
      return markdown;
    case "json":
      return visibleJson(result);
    case "yaml":
      return yamlOf(result);
    case "html":
      // The highlighter and the graph layout load only for this format.
      return (await import("./html/document.ts")).renderHtml(withDefaults(context));
    case "sarif":
      return renderSarif(withDefaults(context).result, context.failures);
    case "codequality":
      return renderCodeQuality(withDefaults(context).result, context.failures);
    default:
      throw new DiffhaloError("bad-option", `the format must be one of ${FORMATS.join(", ")}`);
  }
}

function yamlOf(result: Result): string {
  const document = new Document(result, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    // Only in double quotes is an escape read back as its character.
    Scalar(_, node) {
      if (typeof node.value === "string" && visibleLines(node.value) !== node.value) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return visibleLines(document.toString({ lineWidth: 0 }));
}

/** A context that an earlier release saved lacks the newer fields. */
function withDefaults(context: Context): Context {
  return { ...context, result: resultSchema.parse(context.result) };
}
