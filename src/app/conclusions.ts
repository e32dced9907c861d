// What a closed check run says: a result with an annotation for each finding, a skip, or why the job did not finish.

import type { PullContext } from "../pull/host.ts";
import { inertBlock } from "../pull/report/inert-text.ts";
import { renderReport, type SizeLimit, verdictOf } from "../pull/report/report.ts";
import type { Context } from "../render/formats.ts";
import { fenced } from "../render/markup.ts";
import { redactText } from "../text/redact.ts";
import { clip } from "../text/wording.ts";

const LONGEST_CAUSE = 2000;
// GitHub documents characters; bytes are safe whichever it counts.
const FIELD_LIMIT: SizeLimit = { most: 65_535, measure: (text) => Buffer.byteLength(text) };

export interface Conclusion {
  /** Branch protection takes `neutral` and `skipped` for a pass. */
  conclusion: "neutral" | "skipped" | "failure" | "cancelled";
  output: { title: string; summary: string; text?: string };
  annotations?: ReturnType<typeof annotationsOf>;
}

/** The summary is for people. The text is what a review agent would read in the Action's artifact. */
export function analysed({ pull, context }: PullContext): Conclusion {
  const { result, markdown, failures } = context;
  const whole = fenced(markdown, "markdown");
  const pullUrl = `${pull.repositoryUrl}/pull/${pull.number}`;
  const tooLong = `The context is too long for a check run. Lower the budget, or run \`diffhalo pr ${pullUrl}\`.`;
  const output = {
    title: `${verdictOf(result)}, ${result.tokens.toLocaleString("en-US")} tokens of context`,
    summary: renderReport(result, pull, FIELD_LIMIT, { moreUrl: `${pullUrl}/checks` }),
    text: FIELD_LIMIT.measure(whole) <= FIELD_LIMIT.most ? whole : tooLong,
  };
  return { conclusion: failures.length > 0 ? "failure" : "neutral", output, annotations: annotationsOf(context) };
}

export function skipped(reason: string): Conclusion {
  const output = { title: `Skipped: ${reason}`, summary: "Comment `/context` to check it anyway." };
  return { conclusion: "skipped", output };
}

export function unfinished(delivery: string, cause: string, { blocks }: { blocks: boolean }): Conclusion {
  const summary = [
    inertBlock(clip(redactText(cause), LONGEST_CAUSE), "text"),
    `The app's log has the details, under delivery \`${delivery}\`. Press Re-run to check the pull request again.`,
  ].join("\n\n");
  return { conclusion: blocks ? "failure" : "neutral", output: { title: "diffhalo did not finish", summary } };
}

/** Not a `failure`, or the two pull requests would keep each other red. */
export function sharedCommit(own: Conclusion, failing: number): Conclusion {
  const title = `Pull request ${failing} has the same commit, and fails. Re-run once it passes or is closed`;
  return { ...own, conclusion: "cancelled", output: { ...own.output, title } };
}

function annotationsOf({ result, failures }: Context) {
  const fatal = new Set<string>(failures);
  return result.findings.map(({ kind, path, line, cell, message }) => ({
    path,
    // A notebook's lines count within a cell, which an annotation cannot name.
    start_line: cell ? 1 : line,
    end_line: cell ? 1 : line,
    title: kind,
    annotation_level: fatal.has(kind) ? ("failure" as const) : ("warning" as const),
    message: cell ? `Cell ${cell}, line ${line}: ${message}` : message,
  }));
}
