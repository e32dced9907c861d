// `diffhalo pr`: runs the shared pull request flow from a terminal or a GitLab pipeline, and posts the result if asked.

import type { Command } from "commander";
import { DiffhaloError } from "../errors.ts";
import type { Pipeline } from "../forges/gitlab/pipeline.ts";
import type { Forge } from "../pull/forge.ts";
import type { Host } from "../pull/host.ts";
import type { ReviewOutcome } from "../pull/review/post.ts";
import { FORMATS, type Format, format } from "../render/formats.ts";
import { withScratchDir } from "../repo/scratch.ts";
import { connect, FORGES } from "./forges.ts";
import { type OptionFlags, optionFlags, readOptions, readTestReports, testReportFlag } from "./options.ts";
import {
  addOutputFlags,
  failOnFindings,
  formatImpliedBy,
  printWarnings,
  writeArtifact,
  writeOutput,
} from "./output.ts";
import { locatePullRequest } from "./pr-address.ts";
import { addReviewFlags, type ReviewFlags, reportReview, settingsFor } from "./review.ts";

interface Flags extends OptionFlags, ReviewFlags {
  repo: string;
  format?: Format;
  output?: string;
  artifact?: string;
  post?: boolean;
  testReport?: string[];
}

const PIPELINE_ARTIFACT = "diffhalo-report";

const EXAMPLES = `
The variables for each forge's token, and for the API of a server of your own:
  ${FORGES.map(({ tokenVariables, apiVariables }) => `${tokenVariables.join(" or ")}, ${apiVariables[0]}`).join("\n  ")}

Examples:
  diffhalo pr https://github.com/OWNER/REPO/pull/12
  diffhalo pr https://gitlab.com/GROUP/PROJECT/-/merge_requests/12
  diffhalo pr 12 --post`;

const PULL =
  "Its URL, GitHub's `OWNER/REPO#12`, or its number in the clone's `upstream` or `origin` remote. " +
  "Unset: the merge request of this GitLab pipeline.";

export function addPrCommand(program: Command): void {
  const command = program
    .command("pr")
    .description("Print the context of a pull request on GitHub, GitLab, Gitea or Forgejo, and optionally post it.")
    .argument("[pull]", PULL)
    .option("--repo <dir>", "The clone whose remote a bare number refers to.", ".");
  addOutputFlags(command, FORMATS);
  command
    .option(
      "--artifact <dir>",
      `Also write the context and Code Quality report there. In a pipeline: ${PIPELINE_ARTIFACT}.`,
    )
    .option("--post", "Also create or update the context comment, and post any review. A pipeline with a token does.")
    .option("--no-post", "Turn `--post` off.");
  addReviewFlags(command);
  for (const option of optionFlags()) command.addOption(option);
  command.addOption(testReportFlag()).addHelpText("after", EXAMPLES).action(run);
}

async function run(pull: string | undefined, flags: Flags): Promise<void> {
  const { address, pipeline, ...api } = await locatePullRequest(pull, flags.repo, process.env);
  const { token, kind } = api;
  if (flags.post && !token)
    throw new DiffhaloError("no-token", "--post needs a token", { remedy: `Set ${kind.tokenVariables[0]}.` });
  const settings = settingsFor(flags);
  const options = await readOptions(flags);
  const failingTests = await readTestReports(flags.testReport);
  const [forge, { handleTrigger }] = await Promise.all([connect(api), import("../pull/flow.ts")]);
  const name = flags.format ?? formatImpliedBy(flags.output, FORMATS) ?? "markdown";
  const artifact = flags.artifact ?? (pipeline && PIPELINE_ARTIFACT);

  let needsVerdict = false;
  const host: Omit<Host, "gitDir"> = {
    token: token ?? pipeline?.jobToken,
    options,
    failingTests,
    comment: flags.post ?? Boolean(pipeline && token),
    verdictHead: pipeline?.pull.head,
    useRepositoryConfig: flags.config === undefined,
    review: settings && { settings, forks: true },
    onOptions(resolved) {
      needsVerdict = resolved["fail-on"].length > 0;
    },
    async publish({ context }) {
      await writeOutput(await format(context, name), flags.output);
      if (artifact) await writeArtifact(context, artifact);
      return pipeline?.jobUrl;
    },
  };
  const trigger = { kind: pipeline ? "push" : "manual", ...address } as const;
  const outcome = await withScratchDir(async (gitDir) => {
    const reader = pipeline && !token ? await withoutToken(forge, pipeline, gitDir) : forge;
    return handleTrigger(reader, trigger, { ...host, gitDir });
  });

  if (outcome.status === "skipped") process.stderr.write(`Skipped: ${outcome.reason}.\n`);
  if (outcome.status !== "analysed") return;
  const { analysis, comment, review } = outcome;
  printWarnings(analysis.context.result.warnings);
  if (analysis.review) await reportReview(analysis.review, flags);
  if (comment?.status === "forbidden")
    throw new DiffhaloError("forge-refused", `${forge.name} refused the comment: ${comment.reason}`);
  if (comment?.status === "not-needed") process.stderr.write("No comment: there is nothing to add to the diff.\n");
  else if (comment && "url" in comment) process.stderr.write(`Comment ${comment.status}: ${comment.url}\n`);
  else if (comment) process.stderr.write("No comment: the pull request has a newer head.\n");
  if (review) process.stderr.write(`${describePosting(review)}\n`);
  // A green job would read as a pass.
  if (pipeline && needsVerdict && analysis.pull.head === analysis.pull.mergeBase) {
    const cause = "nothing was checked: the merge request has no commits of its own";
    throw new DiffhaloError("nothing-to-compare", cause, { remedy: "Push one." });
  }
  failOnFindings(analysis.context);
}

async function withoutToken(forge: Forge, pipeline: Pipeline, gitDir: string): Promise<Forge> {
  const job = await (await import("../forges/gitlab/job-forge.ts")).jobForge(forge, pipeline, gitDir);
  printWarnings(job.warnings);
  return job.forge;
}

function describePosting(review: ReviewOutcome): string {
  if ("url" in review) return `Review ${review.status.replace("-", " ")}: ${review.url}`;
  return `Review not posted: ${"reason" in review ? review.reason : "the pull request has a newer head"}.`;
}
