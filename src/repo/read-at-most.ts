// Reads a file or standard input without ever holding much more than a given size.

import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { DiffhaloError, describeError } from "../errors.ts";

/** Stops soon after `most` bytes, so a result longer than that means that the input is too large. */
export async function readAtMost(source: string | Readable, most: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of typeof source === "string" ? createReadStream(source) : source) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > most) break;
    }
  } catch (cause) {
    const name = typeof source === "string" ? source : "standard input";
    throw new DiffhaloError("cannot-read", `cannot read ${name} (${describeError(cause)})`, { cause });
  }
  return Buffer.concat(chunks);
}
