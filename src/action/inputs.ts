// Reads and checks the Action's inputs, and the test reports that they name.

import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { getInput, getMultilineInput } from "@actions/core";
import * as z from "zod";
import { FILE_OPTIONS, type OptionsInput, optionsSchema, TASK_OPTIONS } from "../config/options.ts";
import { parseOptionTexts } from "../config/read.ts";
import { DiffhaloError, describeError } from "../errors.ts";
import { type FailingTest, MOST_REPORT_BYTES, parseTestReport } from "../files/test-report.ts";
import { readAtMost } from "../repo/read-at-most.ts";
import { DEFAULT_MAX_REQUESTS } from "../review/settings.ts";
import { readModel } from "./model.ts";
import { currentRunner } from "./runner.ts";

export interface Inputs {
  token: string;
  comment: boolean;
  summary: boolean;
  /** The artifact's name, or undefined when it is switched off. */
  artifact?: string;
  failOnError: boolean;
  pullRequest?: number;
  /** JUnit XML files, or folders of them. */
  testReports: string[];
  /** The most packs to write, or undefined for none. */
  split?: number;
  /** Whether to review without being asked by a command. */
  review: boolean;
  /** Whether that holds for a fork's pull request too. */
  reviewForks: boolean;
  model: ReturnType<typeof readModel>;
  /** Only those that the workflow sets, so that the config file decides the rest. */
  options: OptionsInput;
}

export function readInputs(): Inputs {
  // First, so that the key is masked before anything can fail.
  const model = readModel();
  const token = getInput("github-token");
  if (!token) throw new DiffhaloError("bad-workflow", "The input github-token is empty");
  const texts = Object.fromEntries(
    Object.keys(optionsSchema.shape)
      .filter((name) => ![...TASK_OPTIONS, ...FILE_OPTIONS].includes(name))
      .map((name) => [name, getInput(name)]),
  );
  const { showsReports } = currentRunner();
  return {
    token,
    comment: readSwitch("comment", true),
    summary: readSwitch("summary", true) && showsReports,
    artifact:
      readSwitch("artifact", true) && showsReports ? getInput("artifact-name") || "diffhalo-context" : undefined,
    failOnError: readSwitch("fail-on-error", false),
    pullRequest: readPullNumber("pull-request"),
    testReports: getMultilineInput("test-report").filter(Boolean),
    split: readSwitch("split", false) ? (model.settings?.maxRequests ?? DEFAULT_MAX_REQUESTS) : undefined,
    review: readSwitch("review", getInput("model") !== ""),
    reviewForks: readSwitch("review-forks", false),
    model,
    options: parseOptionTexts(texts, (name) => `input ${name}`),
  };
}

function readSwitch(name: string, usual: boolean): boolean {
  const text = getInput(name);
  if (!text) return usual;
  const parsed = z.stringbool().safeParse(text);
  if (!parsed.success)
    throw new DiffhaloError("bad-workflow", `The input ${name} must be true or false, not "${text}"`);
  return parsed.data;
}

function readPullNumber(name: string): number | undefined {
  const text = getInput(name);
  if (!text) return undefined;
  const digits = /^#?([1-9]\d{0,9})$/.exec(text)?.[1];
  if (!digits) throw new DiffhaloError("bad-workflow", `The input ${name} must be a number such as 12, not "${text}"`);
  return Number(digits);
}

/** A build that breaks early leaves no report, or half of one. The context is still useful, so that only warns. */
export async function readTestReports(paths: string[]): Promise<{ failingTests: FailingTest[]; faults: string[] }> {
  const reports: FailingTest[][] = [];
  const faults: string[] = [];
  const note = (error: unknown) => {
    faults.push(`A test report was left out: ${describeError(error).replace(/\.?$/, ".")}`);
    return [];
  };
  const read = async (file: string) => parseTestReport(await readAtMost(file, MOST_REPORT_BYTES), file);
  for (const path of paths)
    for (const file of await filesAt(path).catch(note)) reports.push(await read(file).catch(note));
  return { failingTests: reports.flat(), faults };
}

/** A folder stands for its XML files: some test runners write one for each class, and inputs expand no globs. */
async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => /\.xml$/i.test(name));
  return names.sort().map((name) => join(path, name));
}
