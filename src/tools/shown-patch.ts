// A place to check as an agent reads it: its line, then its patch.

const MAX_PATCH_LENGTH = 1200;

export function lineAndPatch(line: string, { id, patch }: { id?: string; patch?: string }): string {
  if (!patch) return line;
  if (patch.length > MAX_PATCH_LENGTH) return `${line}\nIts patch is long: \`diffhalo fix --id ${id}\` applies it.`;
  return `${line}\n${patch.replaceAll("\r\n", "\n").slice(0, -1)}`;
}
