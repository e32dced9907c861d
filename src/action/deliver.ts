// Delivers the Action's result as files, step outputs, an artifact and a job summary, and logs what became of the
// comment and the review.

import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setOutput, summary } from "@actions/core";
import { context } from "@actions/github";
import { describeError } from "../errors.ts";
import type { Outcome } from "../pull/flow.ts";
import type { PullContext } from "../pull/host.ts";
import { renderReport, SUMMARY_LIMIT } from "../pull/report/report.ts";
import { describeUsage } from "../pull/review/compose.ts";
import type { CommentOutcome } from "../pull/sticky-comment.ts";
import type { Trigger } from "../pull/trigger.ts";
import { format } from "../render/formats.ts";
import type { Inputs } from "./inputs.ts";
import { annotateFindings, info } from "./log.ts";
import { currentRunner } from "./runner.ts";

const FILES = [
  { output: "markdown-path", name: "context.md", form: "markdown" },
  { output: "json-path", name: "context.json", form: "json" },
  { output: "html-path", name: "context.html", form: "html" },
  { output: "sarif-path", name: "leads.sarif", form: "sarif" },
] as const;

/** Delivers one result to each destination that the inputs ask for. If one fails, the others still get it. */
export class Delivery {
  /** What could not be delivered, a sentence or two each, for the run's one warning. */
  readonly shortfalls: string[] = [];

  constructor(
    private readonly inputs: Inputs,
    private readonly tempDir: string,
  ) {}

  /** The page that will show the summary and the artifact, unless neither is wanted. */
  get reportUrl(): string | undefined {
    return this.inputs.summary || this.inputs.artifact ? runUrl() : undefined;
  }

  /** Writes the files, the artifact and the summary. Returns where a reader finds more than a comment holds. */
  async publish(analysis: PullContext): Promise<string | undefined> {
    const { base, head, tokens, budget, leads } = analysis.context.result;
    info(`Context of ${base}..${head}: ${tokens} of ${budget} tokens.`);
    setOutput("tokens", tokens);
    setOutput("leads", leads.length);
    annotateFindings(analysis.context);
    this.shortfalls.push(...analysis.context.result.warnings);

    // A folder of its own, so that a job can use the Action twice.
    const dir = await mkdtemp(join(this.tempDir, "diffhalo-context-"));
    for (const { output, name, form } of FILES) {
      await writeFile(join(dir, name), await format(analysis.context, form));
      setOutput(output, join(dir, name));
    }
    const names: string[] = FILES.flatMap(({ name, form }) => (form === "sarif" ? [] : name));
    for (const [index, { markdown }] of (analysis.packs ?? []).entries()) {
      const name = `pack-${index + 1}.md`;
      await writeFile(join(dir, name), markdown);
      names.push(name);
    }
    const artifactUrl = await this.upload(dir, names);
    return (await this.summarise(analysis, artifactUrl)) ?? artifactUrl;
  }

  recordComment(outcome: CommentOutcome): void {
    switch (outcome.status) {
      case "created":
      case "updated":
        setOutput("comment-url", outcome.url);
        info(`Comment ${outcome.status}: ${outcome.url}`);
        break;
      case "not-needed":
        info("No comment: there is nothing to add to the diff.");
        break;
      case "superseded":
        info("No comment: the pull request has a newer head than the one analysed.");
        break;
      case "forbidden": {
        const { forgeName, toComment } = currentRunner();
        this.shortfalls.push(`${forgeName} refused the comment (${outcome.reason}). ${toComment}`);
      }
    }
  }

  recordReview(outcome: Exclude<Outcome, { status: "skipped" }>, trigger: Trigger): void {
    const { inputs, shortfalls } = this;
    const { review: posting } = outcome;
    const wasWanted = trigger.kind === "command" ? posting !== undefined : inputs.review && trigger.kind !== "merge";
    if (wasWanted && !inputs.model.settings) {
      shortfalls.push(`No review: ${inputs.model.lack}.`);
      return;
    }
    const review = outcome.status === "analysed" ? outcome.analysis.review : undefined;
    if (review) info(`Review by ${review.model}: ${describeUsage(review)}.`);
    if (review && review.status !== "done") {
      shortfalls.push(`Review ${review.status === "failed" ? "failed" : "incomplete"} (${review.error}).`);
    }
    if (posting?.status === "not-posted") shortfalls.push(`No review was posted (${posting.reason}).`);
    if (posting?.status === "not-asked")
      info("No review: for a fork or a non-writer, a writer must comment `/context review`.");
    if (posting?.status === "superseded") info("No review: the pull request has a newer head than the one analysed.");
    if (posting && "url" in posting) info(`Review ${posting.status.replace("-", " ")}: ${posting.url}`);
  }

  private async upload(dir: string, names: string[]): Promise<string | undefined> {
    if (!this.inputs.artifact) return undefined;
    const paths = names.map((name) => join(dir, name));
    const url = await uploadArtifact(this.inputs.artifact, dir, paths).catch(this.without("artifact"));
    if (url) setOutput("artifact-url", url);
    return url;
  }

  private async summarise({ pull, context }: PullContext, moreUrl?: string): Promise<string | undefined> {
    // Runners other than GitHub's may have no summary.
    if (!this.inputs.summary || !process.env.GITHUB_STEP_SUMMARY) return undefined;
    const report = renderReport(context.result, pull, SUMMARY_LIMIT, { moreUrl });
    return summary.addRaw(report).write().then(runUrl, this.without("summary"));
  }

  private without(input: "artifact" | "summary"): (error: unknown) => undefined {
    return (error) => {
      this.shortfalls.push(`No ${input} (${describeError(error)}). Set \`${input}: false\` to do without it.`);
    };
  }
}

const HOSTS_WITH_ARTIFACTS = /^github\.com$|\.ghe\.com$|\.localhost$/;

/** Uploads `paths`, which lie in `dir`, and returns the artifact's URL. */
async function uploadArtifact(name: string, dir: string, paths: string[]): Promise<string> {
  // @actions/artifact checks the host too, but it also logs a warning that wrongly calls the failure temporary.
  if (!HOSTS_WITH_ARTIFACTS.test(new URL(context.serverUrl).hostname)) {
    throw new Error("GitHub Enterprise Server lacks the service");
  }
  if (!process.env.ACTIONS_RESULTS_URL) throw new Error("this runner lacks the service");
  // With its storage SDK the client is 1.7 MB, which a run with no artifact need not load.
  const { DefaultArtifactClient } = await import("@actions/artifact");
  const { id } = await new DefaultArtifactClient().uploadArtifact(name, paths, dir);
  return `${runUrl()}/artifacts/${id}`;
}

/** The page that shows this run's job summary and artifacts. */
function runUrl(): string {
  return `${context.serverUrl}/${context.repo.owner}/${context.repo.repo}/actions/runs/${context.runId}`;
}
