// Finds and reads a repository's own config file.

import { lstat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CONFIG_PATH } from "../config/options.ts";
import { MOST_CONFIG_BYTES } from "../config/yaml.ts";
import { readAtMost } from "./read-at-most.ts";
import type { Repository } from "./repository.ts";

/** The repository's config file: the working tree's, where a user edits it, or head's in a bare repository. */
export async function readStoredConfig(
  { git, workTree }: Repository,
  head: string | null,
): Promise<Buffer | undefined> {
  if (workTree) {
    const path = join(workTree, CONFIG_PATH);
    const [folder, file] = await Promise.all([dirname(path), path].map((part) => lstat(part).catch(() => undefined)));
    // A link could lead outside the repository, and an error would quote what it found there.
    return folder?.isDirectory() && file?.isFile() ? readAtMost(path, MOST_CONFIG_BYTES) : undefined;
  }
  let bytes = Buffer.alloc(0);
  const onOutput = (chunk: Buffer) => {
    if (bytes.length <= MOST_CONFIG_BYTES) bytes = Buffer.concat([bytes, chunk]);
  };
  const { status } = await git.attempt(["cat-file", "blob", `${head}:${CONFIG_PATH}`], { onOutput });
  return status === 0 ? bytes : undefined;
}
