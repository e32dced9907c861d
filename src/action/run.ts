import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getOctokit } from "@actions/github";
import { analysePullRequest } from "../github/flow.ts";
import { postComment, writeFiles, writeSummary } from "./deliver.ts";
import { triggeringPullRequest } from "./event.ts";
import { readInputs } from "./inputs.ts";
import { info } from "./log.ts";

export async function run(): Promise<void> {
  const { token, comment, options } = readInputs();
  const address = triggeringPullRequest();
  const github = getOctokit(token);
  const tempDir = process.env.RUNNER_TEMP || tmpdir();

  const gitDir = await mkdtemp(join(tempDir, "diffhalo-git-"));
  const analysis = await analysePullRequest(github, { address, token, gitDir, options }).finally(() =>
    rm(gitDir, { recursive: true, force: true }),
  );
  const { base, head, tokens, budget } = analysis.context.result;
  info(`Context of ${base}..${head}: ${tokens} of ${budget} tokens.`);

  // The comment goes last: it is the one delivery that GitHub can refuse.
  await writeFiles(analysis, tempDir);
  await writeSummary(analysis);
  if (comment) await postComment(github, analysis);
}
