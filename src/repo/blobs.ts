// Reads the sizes and contents of many blobs, with one git process for each of the two.

import { sum } from "../collections.ts";
import { type Git, gitFailure } from "./git.ts";

/** No larger file is read. */
export const MAX_FILE_BYTES = 4 * 2 ** 20;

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

/** Reads blobs that `blobSizes` has found, and hands over each while git inflates the next. They share one buffer. */
export async function readBlobs(
  git: Git,
  sizes: ReadonlyMap<string, number>,
  onBlob: (oid: string, blob: Buffer) => void,
): Promise<void> {
  if (sizes.size === 0) return;
  // With an empty header, each blob comes between two newlines.
  const output = Buffer.allocUnsafe(sum(sizes.values(), (size) => size + 2));
  const pending = [...sizes].reverse();
  let [filled, start] = [0, 1];
  const onOutput = (chunk: Buffer) => {
    filled += chunk.copy(output, filled);
    for (let next = pending.at(-1); next && start + next[1] <= filled; next = pending.at(-1)) {
      const [oid, size] = next;
      onBlob(oid, output.subarray(start, start + size));
      start += size + 2;
      pending.pop();
    }
  };
  await git.bytes(["cat-file", "--batch=", "--buffer"], { input: `${[...sizes.keys()].join("\n")}\n`, onOutput });
}
