import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { DiffhaloError, describeError } from "../errors.ts";

/** Endings that differ from their format's name. */
const SHORT_ENDINGS: Record<string, string> = { md: "markdown", yml: "yaml", mmd: "mermaid" };

export function formatImpliedBy<Format>(path: string | undefined, formats: readonly Format[]): Format | undefined {
  const ending = extname(path ?? "")
    .slice(1)
    .toLowerCase();
  return formats.find((name) => name === (SHORT_ENDINGS[ending] ?? ending));
}

export async function writeOutput(text: string, path = "-"): Promise<void> {
  if (path === "-") {
    process.stdout.write(text);
    return;
  }
  await writeFile(path, text).catch((cause) => {
    throw new DiffhaloError("cannot-write", `cannot write ${path} (${describeError(cause)})`, { cause });
  });
}
