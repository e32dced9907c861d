import { failedTo, type GitHub, inRepository, statusOf } from "../github/api.ts";
import type { Analysis } from "../github/flow.ts";
import { renderReport, type SizeLimit } from "../github/report/report.ts";

// GitHub documents characters; bytes are safe whichever it counts.
const FIELD_LIMIT: SizeLimit = { most: 65_535, measure: (text) => Buffer.byteLength(text) };

/** Keeps one check run of this name for the pull request's head. Gives its URL, or undefined where the app may not write checks. */
export async function publishCheckRun(
  github: GitHub,
  appId: number,
  name: string,
  analysis: Analysis,
): Promise<string | undefined> {
  const { pull } = analysis;
  // Two pull requests can share a head and differ in their base.
  const external_id = `pull-${pull.number}`;
  // Neutral: it informs, and judges nothing.
  const fields = { ...inRepository(pull), conclusion: "neutral" as const, output: outputOf(analysis) };
  try {
    // An earlier attempt may have made it, even one that was answered with 5xx.
    const query = { ref: pull.head, check_name: name, app_id: appId, per_page: 100 };
    const { data: listed } = await github.rest.checks.listForRef({ ...inRepository(pull), ...query });
    const existing = listed.check_runs.find((run) => run.external_id === external_id);
    const creation = { name, head_sha: pull.head, external_id };
    const { data } = await (existing
      ? github.rest.checks.update({ ...fields, check_run_id: existing.id })
      : github.rest.checks.create({ ...fields, ...creation }));
    return data.html_url ?? undefined;
  } catch (error) {
    const forbidden = statusOf(error) === 403 && !/rate limit/i.test(String(error));
    return forbidden ? undefined : failedTo("publish the check run")(error);
  }
}

/** The summary is for people. The text is what a review agent would read in the Action's artifact. */
function outputOf({ pull, context: { result, markdown } }: Analysis) {
  const longestRun = (markdown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const whole = `${fence}markdown\n${markdown}\n${fence}`;
  const pullUrl = `${pull.repositoryUrl}/pull/${pull.number}`;
  const tooLong = `The context is too long for a check run. Lower the budget, or run \`diffhalo pr ${pullUrl}\`.`;
  return {
    title: `${result.tokens.toLocaleString("en-US")} tokens of context`,
    summary: renderReport(result, pull, FIELD_LIMIT, `${pullUrl}/checks`),
    text: FIELD_LIMIT.measure(whole) <= FIELD_LIMIT.most ? whole : tooLong,
  };
}
