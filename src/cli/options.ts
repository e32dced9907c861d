// Makes a flag for each option of the config schema and reads the flags back, with the config file and test reports
// that they name.

import { Option } from "commander";
import type { Field } from "../config/fields.ts";
import {
  CONFIG_PATH,
  EVENT_OPTIONS,
  FILE_OPTIONS,
  type OptionsInput,
  optionFields,
  overlayOptions,
  TASK_OPTIONS,
} from "../config/options.ts";
import { parseConfig, parseOptionTexts } from "../config/read.ts";
import { MOST_CONFIG_BYTES } from "../config/yaml.ts";
import { type FailingTest, MOST_REPORT_BYTES, parseTestReport } from "../files/test-report.ts";
import { readAtMost } from "../repo/read-at-most.ts";

export type OptionFlags = { config?: string } & { [Name in keyof OptionsInput]?: string | boolean };

/** A replay has no halo, which the other options shape. */
const REPLAY_OPTIONS = ["ignore", "history", "redact", "fail-on"];

/** A flag for each option of the schema. None has a default, which would override the config file. */
export function optionFlags(command = "diff"): Option[] {
  const isForDiff = ["diff", "check", "fix", "hook", "graph"].includes(command);
  const unused = [
    ...EVENT_OPTIONS,
    ...FILE_OPTIONS,
    ...(isForDiff ? TASK_OPTIONS : ["focus"]),
    ...(command === "diff" || command === "check" ? [] : ["fail-on"]),
  ];
  const config = new Option("--config <file>", `Read options from this file instead of \`${CONFIG_PATH}\`.`);
  const isUsed = (name: string) => (command === "replay" ? REPLAY_OPTIONS.includes(name) : !unused.includes(name));
  const fields = optionFields().filter(({ name }) => isUsed(name));
  return [...fields.flatMap(flagsFor), config];
}

function flagsFor(field: Field): Option[] {
  const flag = flagName(field.name);
  const help = field.default === undefined ? field.description : `${field.description} Default: ${field.default}.`;
  switch (field.kind) {
    case "boolean":
      return [new Option(flag, help), new Option(`--no-${flag.slice(2)}`, `Turn \`${flag}\` off.`)];
    case "list":
      return [repeatable(`${flag} <list>`, `${field.description} Repeat it, or separate them with commas.`)];
    case "group":
      return [repeatable(`${flag} <pairs>`, `${field.description} Written as \`${field.members[0]?.name}=0.5,...\`.`)];
    case "choice":
      return [new Option(`${flag} <${field.choices.join("|")}>`, help)];
    default:
      return [new Option(`${flag} <${field.kind === "text" ? "text" : "n"}>`, help)];
  }
}

function repeatable(flags: string, help: string): Option {
  return new Option(flags, help).argParser((value, earlier?: string) => `${earlier ?? ""}\n${value}`);
}

function flagName(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** The flags laid over the --config file. No defaults: the engine may yet lay these over the repository's file. */
export async function readOptions(flags: OptionFlags): Promise<OptionsInput> {
  // Commander keeps `--fail-on` as `failOn`.
  const keyOf = (name: string) => new Option(flagName(name)).attributeName() as keyof OptionFlags;
  const texts = optionFields().map(({ name }) => [name, flags[keyOf(name)]?.toString()]);
  const given = parseOptionTexts(Object.fromEntries(texts), flagName);
  if (flags.config === undefined) return given;
  return overlayOptions(parseConfig(await readAtMost(flags.config, MOST_CONFIG_BYTES), flags.config), given);
}

export function testReportFlag(): Option {
  const help = "A JUnit XML report, whose failing tests rank first. Repeatable.";
  return new Option("--test-report <file>", help).argParser((path, earlier?: string[]) => [...(earlier ?? []), path]);
}

export async function readTestReports(paths: string[] = []): Promise<FailingTest[]> {
  const reports: FailingTest[][] = [];
  for (const path of paths) reports.push(await parseTestReport(await readAtMost(path, MOST_REPORT_BYTES), path));
  return reports.flat();
}
