// Counts the lines of whole repositories that are masked, and lists them, so that a reader can judge which hold no secret.
import { parseArgs } from "node:util";
import { splitLines } from "../src/repo/decode.ts";
import { noiseByName } from "../src/repo/file-kinds.ts";
import { Git } from "../src/repo/git.ts";
import { Snapshot } from "../src/repo/snapshot.ts";
import { listTree } from "../src/repo/tree.ts";
import { isSecretFile } from "../src/text/redact.ts";
import { clip } from "../src/text/wording.ts";
import { Masker } from "../src/workspace/masker.ts";
import { SourceFile } from "../src/workspace/source-file.ts";
import { findClone } from "./clones.ts";

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { repos: { type: "string", default: process.env.REPOS ?? "" } },
});
if (names.length === 0) throw new Error("name the repositories to read, each as owner/name");

for (const name of names) {
  const git = new Git(findClone(flags.repos, name));
  const entries = (await listTree(git, "HEAD")).filter(({ path }) => !noiseByName(path) && !isSecretFile(path));
  const snapshot = await Snapshot.load(git, entries);
  const count = { lines: 0, masked: 0 };
  for (const path of snapshot.files.keys()) {
    const [masker, file] = [new Masker(true), new SourceFile(path, "head", splitLines(snapshot.text(path) ?? ""))];
    for (const [index, text] of file.lines.entries()) {
      const shown = masker.line(file, index + 1);
      count.lines += Number(text.trim() !== "");
      if (shown === text) continue;
      count.masked++;
      console.log([`${name}/${path}:${index + 1}`, clip(text.trim(), 200), clip(shown.trim(), 200)].join("\t"));
    }
  }
  const share = ((100 * count.masked) / count.lines).toFixed(4);
  console.error(`${name}: ${count.masked} of ${count.lines} lines that are not blank are masked (${share}%)`);
}
