// `diffhalo pr`: runs the shared pull request flow from a terminal, and posts the result if asked.

import type { Command } from "commander";
import { DiffhaloError } from "../errors.ts";
import type { Host } from "../pull/host.ts";
import type { ReviewOutcome } from "../pull/review/post.ts";
import { FORMATS, type Format, format } from "../render/formats.ts";
import { withScratchDir } from "../repo/scratch.ts";
import { type OptionFlags, optionFlags, readOptions, readTestReports, testReportFlag } from "./options.ts";
import { addOutputFlags, failOnFindings, formatImpliedBy, printWarnings, writeOutput } from "./output.ts";
import { locatePullRequest } from "./pr-address.ts";
import { addReviewFlags, type ReviewFlags, reportReview, settingsFor } from "./review.ts";

interface Flags extends OptionFlags, ReviewFlags {
  repo: string;
  format?: Format;
  output?: string;
  post?: boolean;
  testReport?: string[];
}

const EXAMPLES = `
The token is GITHUB_TOKEN or GH_TOKEN. GitHub Enterprise Server needs GITHUB_API_URL.

Examples:
  diffhalo pr https://github.com/OWNER/REPO/pull/12
  diffhalo pr 12 --post`;

export function addPrCommand(program: Command): void {
  const command = program
    .command("pr")
    .description("Print a GitHub pull request's context, and optionally post it.")
    .argument("<pull>", "Its URL, `OWNER/REPO#12`, or its number in the clone's `upstream` or `origin` remote.")
    .option("--repo <dir>", "The clone whose remote a bare number refers to.", ".");
  addOutputFlags(command, FORMATS);
  command.option("--post", "Also create or update the context comment, and post any review.");
  addReviewFlags(command);
  for (const option of optionFlags()) command.addOption(option);
  command.addOption(testReportFlag()).addHelpText("after", EXAMPLES).action(run);
}

async function run(pull: string, flags: Flags): Promise<void> {
  const { address, baseUrl, token } = await locatePullRequest(pull, flags.repo, process.env);
  if (flags.post && !token) throw new DiffhaloError("no-token", "--post needs a token for this host");
  const settings = settingsFor(flags);
  const options = await readOptions(flags);
  const failingTests = await readTestReports(flags.testReport);
  const [{ createClient }, { githubForge }, { handleTrigger }] = await Promise.all([
    import("../forges/client.ts"),
    import("../forges/github/forge.ts"),
    import("../pull/flow.ts"),
  ]);
  const name = flags.format ?? formatImpliedBy(flags.output, FORMATS) ?? "markdown";

  const forge = githubForge(createClient({ token, baseUrl }));
  const host: Omit<Host, "gitDir"> = {
    token,
    options,
    failingTests,
    comment: flags.post ?? false,
    useRepositoryConfig: flags.config === undefined,
    review: settings && { settings, forks: true },
    publish: async ({ context }) => writeOutput(await format(context, name), flags.output).then(() => undefined),
  };
  const trigger = { kind: "manual", ...address } as const;
  const outcome = await withScratchDir((gitDir) => handleTrigger(forge, trigger, { ...host, gitDir }));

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
  failOnFindings(analysis.context);
}

function describePosting(review: ReviewOutcome): string {
  if ("url" in review) return `Review ${review.status.replace("-", " ")}: ${review.url}`;
  return `Review not posted: ${"reason" in review ? review.reason : "the pull request has a newer head"}.`;
}
