import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { DiffhaloError, describeError } from "../errors.ts";

/** A file, or standard input's stream. It stops soon after `most` bytes, so a longer one is known but never held. */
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
