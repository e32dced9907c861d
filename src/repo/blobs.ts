// Reads the sizes and contents of many blobs, with one git process for each of the two.

import { type Git, gitFailure } from "./git.ts";

/** No larger file is read. */
export const MAX_FILE_BYTES = 4 * 2 ** 20;
const NEWLINE = 10;

/** The size of each blob that the clone has. */
export async function blobSizes(git: Git, oids: string[]): Promise<Map<string, number>> {
  if (oids.length === 0) return new Map();
  const args = ["cat-file", "--batch-check", "--buffer"];
  const outcome = await git.attempt(args, { input: `${oids.join("\n")}\n` });
  // In a partial clone, some versions of git give up at the first absent blob. Listing what is there never does.
  const listing = outcome.status === 0 ? outcome : await git.attempt([...args, "--batch-all-objects", "--unordered"]);
  if (listing.status !== 0) throw gitFailure(args, listing);
  const rows = listing.stdout.toString().matchAll(/^(\w+) blob (\d+)$/gm);
  return new Map(Array.from(rows, ([, oid = "", size]) => [oid, Number(size)]));
}

/**
 * Hands over each blob in turn while git inflates the next. It stops at the first that is absent, too large or past
 * `room` bytes in all, and then gives the failure.
 */
export async function readBlobs(
  git: Git,
  oids: string[],
  room: number,
  onBlob: (oid: string, blob: Buffer) => void,
): Promise<Error | undefined> {
  if (oids.length === 0) return undefined;
  let [header, filled, done, left] = ["", 0, 0, room];
  // With the newline that git puts after it.
  let blob: Buffer | undefined;
  const onOutput = (chunk: Buffer, stop: () => void) => {
    for (let at = 0; at < chunk.length; ) {
      if (!blob) {
        const end = chunk.indexOf(NEWLINE, at);
        header += chunk.toString("latin1", at, end < 0 ? undefined : end);
        if (end < 0) return;
        const size = Number(/^blob (\d+)$/.exec(header)?.[1] ?? Infinity);
        if (size > Math.min(MAX_FILE_BYTES, left)) return stop();
        blob = Buffer.allocUnsafe(size + 1);
        [header, filled, left, at] = ["", 0, left - size, end + 1];
      }
      const copied = chunk.copy(blob, filled, at);
      at += copied;
      filled += copied;
      if (filled < blob.length) return;
      onBlob(oids[done++] as string, blob.subarray(0, -1));
      blob = undefined;
    }
  };
  const args = ["cat-file", "--batch=%(objecttype) %(objectsize)", "--buffer"];
  const outcome = await git.attempt(args, { input: `${oids.join("\n")}\n`, onOutput });
  return done < oids.length ? gitFailure(args, outcome) : undefined;
}
