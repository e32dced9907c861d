// How a command ends: it picks a format, writes the result or its packs, and fails for the findings that `fail-on`
// names.

import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { type Command, Option } from "commander";
import { DiffhaloError, describeError, oneLine } from "../errors.ts";
import type { CheckReport } from "../render/check-report.ts";
import { type Context, type Format, format } from "../render/formats.ts";
import { failureOf } from "../report/failures.ts";
import { plural } from "../text/wording.ts";

/** Endings that differ from their format's name. */
const SHORT_ENDINGS: Record<string, string> = { md: "markdown", yml: "yaml", mmd: "mermaid" };

/** The first of `formats` is the default. */
export function addOutputFlags(command: Command, formats: readonly string[]): void {
  const help = `Unset: as the output file's ending implies, or else ${formats[0]}.`;
  if (formats.length > 1) command.addOption(new Option("--format <name>", help).choices(formats));
  command.option("-o, --output <file>", "Write the result to this file instead of stdout.");
}

export function formatImpliedBy<Format>(path: string | undefined, formats: readonly Format[]): Format | undefined {
  const ending = extname(path ?? "")
    .slice(1)
    .toLowerCase();
  return formats.find((name) => name === (SHORT_ENDINGS[ending] ?? ending));
}

export async function writeOutput(text: string, path = "-"): Promise<void> {
  if (path === "-") {
    process.stdout.write(text);
    return;
  }
  await writeFile(path, text).catch(cannotWrite(path));
}

function cannotWrite(path: string): (cause: unknown) => never {
  return (cause) => {
    throw new DiffhaloError("cannot-write", `cannot write ${path} (${describeError(cause)})`, { cause });
  };
}

/** Fails the command as `fail-on` asks. Call it last, once everything is delivered. */
export function failOnFindings(report: CheckReport): void {
  const failure = failureOf(report);
  if (failure) throw failure;
}

export function printWarnings(warnings: string[] = []): void {
  for (const warning of warnings) process.stderr.write(`diffhalo: warning: ${oneLine(warning)}\n`);
}

const ARTIFACT: Record<string, Format> = {
  "code-quality.json": "codequality",
  "context.md": "markdown",
  "context.json": "json",
  "context.html": "html",
};

/** The files that a CI job keeps. */
export async function writeArtifact(context: Context, dir: string): Promise<void> {
  await mkdir(dir, { recursive: true }).catch(cannotWrite(dir));
  for (const [file, name] of Object.entries(ARTIFACT)) await writeOutput(await format(context, name), join(dir, file));
}

const PACK_FILE = /^pack-\d{3}\.(md|json|yaml|html|sarif|codequality)$/;

/** The packs that an earlier run left in a folder. */
export async function packFilesIn(dir: string): Promise<string[]> {
  const files = await readdir(dir).catch(() => []);
  return files.filter((file) => PACK_FILE.test(file)).map((file) => join(dir, file));
}

/** Removes the packs of an earlier run, which a reader would take for part of this change. */
export async function writePacks(packs: Context[], dir: string, name: Format): Promise<void> {
  await mkdir(dir, { recursive: true }).catch(cannotWrite(dir));
  for (const file of await packFilesIn(dir)) await rm(file).catch(cannotWrite(dir));
  for (const [index, pack] of packs.entries()) {
    const file = `pack-${String(index + 1).padStart(3, "0")}.${name === "markdown" ? "md" : name}`;
    await writeOutput(await format(pack, name), join(dir, file));
  }
  const { unreadFiles } = await import("../report/omissions.ts");
  const unread = unreadFiles(packs.map(({ result }) => result)).length;
  const rest = unread > 0 ? `; ${plural(unread, "changed file")} did not fit in full` : "";
  process.stderr.write(`Wrote ${plural(packs.length, "pack")} to ${dir}${rest}.\n`);
}
