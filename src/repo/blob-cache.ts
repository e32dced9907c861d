// Caches blobs in memory by id, so that a long-lived process does not ask git for the same file twice.

import { sum } from "../collections.ts";

export class BlobCache {
  private readonly blobs = new Map<string, Buffer>();
  private bytes = 0;

  constructor(private readonly mostBytes: number) {}

  among(oids: string[]): Map<string, Buffer> {
    const found = new Map<string, Buffer>();
    for (const oid of oids) {
      const blob = this.blobs.get(oid);
      if (blob) found.set(oid, blob);
    }
    return found;
  }

  /** When it is full, it starts afresh. */
  add(blobs: ReadonlyMap<string, Buffer>): void {
    const bytes = sum(blobs.values(), ({ length }) => length);
    if (bytes > this.mostBytes) return;
    if (this.bytes + bytes > this.mostBytes) {
      this.blobs.clear();
      this.bytes = 0;
    }
    for (const [oid, blob] of blobs) this.blobs.set(oid, blob);
    this.bytes += bytes;
  }
}
