// Replaces several files, all or none. Each is written in full beside its place and then renamed, so that even a killed
// run leaves no file half written.

import { randomUUID } from "node:crypto";
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { DiffhaloError, describeError } from "../errors.ts";
import { CHANGED, type WorkingFile } from "./working-file.ts";

export interface FileRewrite {
  /** From the repository's root. */
  path: string;
  file: WorkingFile;
  bytes: Buffer;
}

export function writeAll(rewrites: FileRewrite[]): void {
  const drafts = rewrites.map((rewrite) => ({
    ...rewrite,
    draft: join(dirname(rewrite.file.place), `.diffhalo-${randomUUID()}`),
  }));
  const done: typeof drafts = [];
  try {
    for (const { draft, file, bytes } of drafts) writeDraft(draft, file, bytes);
    for (const next of drafts) {
      const { place, bytes } = next.file;
      if (realpathSync(place) !== place || !readFileSync(place).equals(bytes))
        throw new Error(`${next.path} ${CHANGED}`);
      renameSync(next.draft, place);
      done.push(next);
    }
  } catch (cause) {
    const kept = done.filter(({ draft, file }) => !restore(draft, file)).map(({ path }) => path);
    const outcome = kept.length > 0 ? `only ${kept.join(", ")} got the patches` : "no file was changed";
    throw new DiffhaloError("cannot-patch", `${outcome}: ${describeError(cause)}`, { cause });
  } finally {
    for (const { draft } of drafts) rmSync(draft, { force: true });
  }
}

function restore(draft: string, file: WorkingFile): boolean {
  try {
    writeDraft(draft, file, file.bytes);
    renameSync(draft, file.place);
    return true;
  } catch {
    return false;
  }
}

function writeDraft(draft: string, { stats }: WorkingFile, bytes: Buffer): void {
  const descriptor = openSync(draft, "wx", 0o600);
  try {
    writeFileSync(descriptor, bytes);
    try {
      fchownSync(descriptor, stats.uid, stats.gid);
    } catch {
      // Only root may give a file away, and only root needs to, as in a container.
    }
    fchmodSync(descriptor, stats.mode & 0o7777);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
