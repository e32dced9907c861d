import { mkdir, rm, stat, utimes } from "node:fs/promises";

/**
 * A lock among the processes of one machine, which lapses `leaseMs` after its holder dies.
 * Gives the function that releases it, or undefined when it is held.
 */
export async function tryLock(path: string, leaseMs: number): Promise<(() => Promise<void>) | undefined> {
  const remove = () => rm(path, { recursive: true, force: true });
  const held = await stat(path).catch(() => undefined);
  if (held && Date.now() - held.mtimeMs > leaseMs) await remove();
  try {
    await mkdir(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  }
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date()).catch(() => {}), leaseMs / 5);
  return () => {
    clearInterval(heartbeat);
    return remove();
  };
}
