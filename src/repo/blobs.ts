import { type Git, gitFailure } from "./git.ts";

/** No larger file is read. */
export const MAX_FILE_BYTES = 4 * 2 ** 20;

// Output is copied once as it is joined, so batches bound the extra memory.
const BATCH_BYTES = 32 * 2 ** 20;

/** The size of each blob that the clone has. */
export async function blobSizes(git: Git, oids: string[]): Promise<Map<string, number>> {
  if (oids.length === 0) return new Map();
  const args = ["cat-file", "--batch-check", "--buffer"];
  const outcome = await git.attempt(args, { input: lines(oids) });
  // In a partial clone, some versions of git give up at the first absent blob. Listing what is there never does.
  const listing = outcome.status === 0 ? outcome : await git.attempt([...args, "--batch-all-objects", "--unordered"]);
  if (listing.status !== 0) throw gitFailure(args, listing);
  const rows = listing.stdout.toString().matchAll(/^(\w+) blob (\d+)$/gm);
  return new Map(Array.from(rows, ([, oid = "", size]) => [oid, Number(size)]));
}

/** Reads blobs that `blobSizes` has found. */
export async function readBlobs(git: Git, sizes: ReadonlyMap<string, number>): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  for (const batch of batches(sizes)) {
    const output = await git.bytes(["cat-file", "--batch", "--buffer"], { input: lines(batch) });
    let end = -1;
    for (const oid of batch) {
      const start = output.indexOf(10, end + 1) + 1;
      end = start + (sizes.get(oid) ?? 0);
      blobs.set(oid, output.subarray(start, end));
    }
  }
  return blobs;
}

function* batches(sizes: ReadonlyMap<string, number>): Generator<string[]> {
  let batch: string[] = [];
  let bytes = 0;
  for (const [oid, size] of sizes) {
    batch.push(oid);
    bytes += size;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function lines(oids: string[]): string {
  return oids.map((oid) => `${oid}\n`).join("");
}
