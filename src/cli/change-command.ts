// What the commands that analyse a clone share: their flags, loading the engine, showing progress and writing the result.

import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import type * as Engine from "../engine.ts";
import { type OptionFlags, optionFlags, readOptions, readTestReports, testReportFlag } from "./options.ts";
import { addOutputFlags, formatImpliedBy, printWarnings, writeOutput } from "./output.ts";
import { startProgress } from "./progress.ts";

type Request = Parameters<typeof Engine.diffContext>[0];

interface Product {
  text: string;
  warnings?: string[];
  /** Runs once the text is delivered, so that nothing slow or failing can hold it back. */
  afterwards?(): Promise<void>;
}

/** A command that takes a range and prints something about it. */
interface ChangeCommand<Format extends string, Own> {
  name: string;
  description: string;
  /** The first is the default. */
  formats: readonly [Format, ...Format[]];
  /** In place of the range. It reaches `produce` as the request's `range`. */
  operand?: [name: string, description: string];
  examples: string[];
  takesTestReports?: boolean;
  addFlags?(command: Command): void;
  produce(engine: typeof Engine, request: Request, format: Format, flags: Own): Promise<Product>;
}

interface Flags<Format> extends OptionFlags {
  repo: string;
  format?: Format;
  output?: string;
  cache: boolean;
  cacheDir?: string;
  verbose?: boolean;
  testReport?: string[];
}

const RANGE =
  "`A..B` compares two trees; `A...B` starts at their merge base; `A^!` is one commit; `A` is against the working tree. " +
  "Unset: this branch, with its uncommitted work, against the default branch.";

export function addChangeCommand<Format extends string, Own>(program: Command, spec: ChangeCommand<Format, Own>): void {
  const command = program
    .command(spec.name)
    .description(spec.description)
    .argument(...(spec.operand ?? ["[range]", RANGE]))
    .option("--repo <dir>", "The repository: bare, shallow, a worktree or a subfolder.", ".");
  addOutputFlags(command, spec.formats);
  for (const option of optionFlags(spec.name)) command.addOption(option);
  if (spec.takesTestReports) command.addOption(testReportFlag());
  spec.addFlags?.(command);
  command
    .option("--cache-dir <dir>", "Where parsed files are cached. Unset: your user cache folder.")
    .option("--no-cache", "Neither read nor write the cache.")
    .option("--verbose", "Print the time of each stage to stderr.")
    .addHelpText("after", `\nExamples:\n  ${spec.examples.join("\n  ")}`)
    .action((range: string | undefined, flags: Flags<Format> & Own) => run(spec, range, flags));
}

async function run<Format extends string, Own>(
  spec: ChangeCommand<Format, Own>,
  range: string | undefined,
  flags: Flags<Format> & Own,
) {
  optimiseLater();
  const format = flags.format ?? formatImpliedBy(flags.output, spec.formats) ?? spec.formats[0];
  const options = await readOptions(flags);
  const failingTests = await readTestReports(flags.testReport);
  const progress = startProgress(process.stderr, flags.verbose ?? false);
  let product: Product;
  try {
    progress.enter("load");
    // Loaded only now, so that --help and usage errors do not wait for the engine.
    const engine = await import("../engine.ts");
    const request = {
      repo: flags.repo,
      range,
      options,
      failingTests,
      outputs: flags.output === undefined ? [] : [flags.output],
      useRepositoryConfig: flags.config === undefined,
      cacheDir: flags.cache ? flags.cacheDir || (await userCacheDir()) : undefined,
      onStage: progress.enter,
    };
    product = await spec.produce(engine, request, format, flags);
  } finally {
    progress.finish();
  }
  printWarnings(product.warnings);
  await writeOutput(product.text, flags.output);
  await product.afterwards?.();
}

/**
 * Node 20 optimises much code that a two-second run never repays, and on two cores that costs a tenth of the time.
 * Later versions have a quicker compiler for such code, and no such flag.
 */
function optimiseLater(): void {
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=400000");
}

/** Undefined for an account with no home folder, as in some containers, where the package fails to load. */
export function userCacheDir(): Promise<string | undefined> {
  return import("env-paths")
    .then(({ default: paths }) => paths("diffhalo", { suffix: "" }).cache)
    .catch(() => undefined);
}
