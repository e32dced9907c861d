import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setOutput, summary } from "@actions/core";
import type { GitHub } from "../github/api.ts";
import { type Analysis, deliverComment } from "../github/flow.ts";
import { renderReport, SUMMARY_LIMIT } from "../github/report/report.ts";
import { format } from "../render/formats.ts";
import { runUrl } from "./event.ts";
import { info, warn } from "./log.ts";

const FILES = [
  { output: "markdown-path", name: "context.md", form: "markdown" },
  { output: "json-path", name: "context.json", form: "json" },
] as const;

export async function writeFiles({ context }: Analysis, tempDir: string): Promise<void> {
  // A folder of its own, so that a job can use the Action twice.
  const dir = await mkdtemp(join(tempDir, "diffhalo-context-"));
  for (const { output, name, form } of FILES) {
    await writeFile(join(dir, name), format(context, form));
    setOutput(output, join(dir, name));
  }
}

export async function writeSummary({ pull, context }: Analysis): Promise<void> {
  // Runners other than GitHub's may have no summary.
  if (!process.env.GITHUB_STEP_SUMMARY) return;
  await summary.addRaw(renderReport(context.result, pull, SUMMARY_LIMIT)).write();
}

export async function postComment(github: GitHub, analysis: Analysis): Promise<void> {
  const outcome = await deliverComment(github, analysis, runUrl());
  switch (outcome.status) {
    case "created":
    case "updated":
      return info(`Comment ${outcome.status}: ${outcome.url}`);
    case "not-needed":
      return info("No comment: there is nothing to add to the diff.");
    case "superseded":
      return info("No comment: the pull request has a newer head than the one analysed.");
    case "forbidden":
      return warn(
        `GitHub refused the comment (${outcome.reason}), so the report is only in the job summary. ` +
          "Commenting needs `pull-requests: write`, which pull requests from forks do not get.",
      );
  }
}
