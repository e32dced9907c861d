import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { DiffhaloError, describeError } from "../errors.ts";
import { type Context, type Format, format } from "../render/formats.ts";
import { plural } from "../text/wording.ts";
import { writeOutput } from "./output.ts";

export const DEFAULT_MAX_PACKS = 20;
const MOST_PACKS = 100;
const PACK_FILE = /^pack-\d{3}\.(md|json|yaml|html)$/;

export function parseMaxPacks(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_PACKS) return Number(text);
  throw new DiffhaloError("usage", `--max-packs must be a whole number from 1 to ${MOST_PACKS}`);
}

/** Removes the packs of an earlier run, which a reader would take for part of this change. */
export async function writePacks(packs: Context[], dir: string, name: Format): Promise<void> {
  try {
    await mkdir(dir, { recursive: true });
    for (const file of await readdir(dir)) if (PACK_FILE.test(file)) await rm(join(dir, file));
  } catch (cause) {
    throw new DiffhaloError("cannot-write", `cannot write ${dir} (${describeError(cause)})`, { cause });
  }
  for (const [index, pack] of packs.entries()) {
    const file = `pack-${String(index + 1).padStart(3, "0")}.${name === "markdown" ? "md" : name}`;
    await writeOutput(await format(pack, name), join(dir, file));
  }
  const { unreadFiles } = await import("../report/omissions.ts");
  const unread = unreadFiles(packs.map(({ result }) => result)).length;
  const rest = unread > 0 ? `; ${plural(unread, "changed file")} did not fit in full` : "";
  process.stderr.write(`Wrote ${plural(packs.length, "pack")} to ${dir}${rest}.\n`);
}
