import type { Analysis } from "../github/host.ts";
import { renderReport, type SizeLimit } from "../github/report/report.ts";
import type { Context } from "../render/formats.ts";
import { fenced } from "../render/markup.ts";
import { plural } from "../text/wording.ts";

// GitHub documents characters; bytes are safe whichever it counts.
const FIELD_LIMIT: SizeLimit = { most: 65_535, measure: (text) => Buffer.byteLength(text) };

export function annotationsOf({ result, failures }: Context) {
  const fatal = new Set<string>(failures);
  return result.findings.map(({ kind, path, line, cell, message }) => ({
    // A notebook's lines count within a cell, which an annotation cannot name.
    ...{ path, start_line: cell ? 1 : line, end_line: cell ? 1 : line, title: kind },
    annotation_level: fatal.has(kind) ? ("failure" as const) : ("warning" as const),
    message: cell ? `Cell ${cell}, line ${line}: ${message}` : message,
  }));
}

/** The summary is for people. The text is what a review agent would read in the Action's artifact. */
export function outputOf({ pull, context: { result, markdown } }: Analysis) {
  const whole = fenced(markdown, "markdown");
  const pullUrl = `${pull.repositoryUrl}/pull/${pull.number}`;
  const tooLong = `The context is too long for a check run. Lower the budget, or run \`diffhalo pr ${pullUrl}\`.`;
  const found = result.findings.length > 0 ? `${plural(result.findings.length, "finding")}, ` : "";
  return {
    title: `${found}${result.tokens.toLocaleString("en-US")} tokens of context`,
    summary: renderReport(result, pull, FIELD_LIMIT, `${pullUrl}/checks`),
    text: FIELD_LIMIT.measure(whole) <= FIELD_LIMIT.most ? whole : tooLong,
  };
}
