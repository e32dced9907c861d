// Keeps each repository's clone on disk between jobs, locks it while in use, and removes old ones to stay within the
// disk limit.

import { lstat, mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { lock } from "proper-lockfile";

const MIRROR_NAME = /^(\d+)-(\d+)$/;
/** Holds the mirror's size, and dates its last use. It is absent while a job runs, and so after one was killed. */
const SIZE_FILE = "size";

export interface Mirror {
  gitDir: string;
  cacheDir: string;
}

/** A bare repository and a parse cache for each repository, named by ids, which a rename does not change. */
export class Mirrors {
  constructor(
    private readonly root: string,
    private readonly mostBytes: number,
    private readonly leaseMs: number,
  ) {}

  /** Git allows one shallow fetch at a time, so this gives undefined while another job has the mirror. */
  use<T>(installation: number, repository: number, work: (mirror: Mirror) => Promise<T>): Promise<T | undefined> {
    return this.holding(`${installation}-${repository}`, async (dir) => {
      const mirror = { gitDir: join(dir, "git"), cacheDir: join(dir, "cache") };
      await mkdir(mirror.gitDir, { recursive: true });
      await rm(join(dir, SIZE_FILE), { force: true });
      await removeGitLocks(mirror.gitDir);
      try {
        return await work(mirror);
      } finally {
        await writeFile(join(dir, SIZE_FILE), String(await bytesUnder(dir)));
      }
    });
  }

  /** Removes the mirrors in these scopes, then the least recently used until the rest fit. One in use is left. */
  async sweep(uninstalled: string[]): Promise<void> {
    const scopes = new Set(uninstalled);
    const kept = [];
    for (const name of await readdir(this.root).catch(() => [])) {
      const [, installation, repository] = MIRROR_NAME.exec(name) ?? [];
      if (installation === undefined) continue;
      if (scopes.has(installation) || scopes.has(`${installation}/${repository}`)) await this.remove(name);
      else kept.push({ name, ...(await usageOf(join(this.root, name))) });
    }
    let total = kept.reduce((sum, { bytes }) => sum + bytes, 0);
    for (const { name, bytes } of kept.sort((a, b) => a.usedAt - b.usedAt)) {
      if (total > this.mostBytes && (await this.remove(name))) total -= bytes;
    }
  }

  private remove(name: string): Promise<boolean | undefined> {
    // Windows refuses while a killed git still has a file open.
    return this.holding(name, (dir) => rm(dir, { recursive: true, force: true, maxRetries: 3 }).then(() => true));
  }

  /** The lock is among the processes of one machine, and lapses a lease after its holder dies. */
  private async holding<T>(name: string, work: (dir: string) => Promise<T>): Promise<T | undefined> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    const dir = join(this.root, name);
    // A stalled process may lose its lock. That may fail one job, and by default would end the server.
    const options = { stale: this.leaseMs, update: this.leaseMs / 5, realpath: false, onCompromised() {} };
    const release = await lock(dir, options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
    });
    // If releasing fails, the lock lapses.
    return release ? work(dir).finally(() => release().catch(() => {})) : undefined;
  }
}

// A killed git leaves its locks, which would fail every later fetch.
async function removeGitLocks(gitDir: string): Promise<void> {
  const locks = (await readdir(gitDir, { recursive: true })).filter((path) => path.endsWith(".lock"));
  await Promise.all(locks.map((path) => rm(join(gitDir, path), { force: true })));
}

async function usageOf(dir: string): Promise<{ bytes: number; usedAt: number }> {
  const file = join(dir, SIZE_FILE);
  try {
    return { bytes: Number(await readFile(file, "utf8")) || 0, usedAt: (await stat(file)).mtimeMs };
  } catch {
    return { bytes: await bytesUnder(dir), usedAt: 0 };
  }
}

async function bytesUnder(dir: string): Promise<number> {
  let bytes = 0;
  for (const path of await readdir(dir, { recursive: true }).catch(() => [])) {
    const entry = await lstat(join(dir, path)).catch(() => undefined);
    // Small files take a whole block each, and the parse cache has many.
    if (entry) bytes += Math.max(entry.size, entry.blocks * 512);
  }
  return bytes;
}
