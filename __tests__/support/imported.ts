import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "./repository.ts";

/** One pack, with no compression. Git would start another process to unpack a small one. */
const SETTINGS = "[core]\nbare = true\nprotectNTFS = false\ncompression = 0\n[fastimport]\nunpackLimit = 0\n";

/** A bare repository on branch `main`, from a stream for `git fast-import`, which is the only process. */
export function importStream(input) {
  const dir = scratchDir();
  for (const name of ["objects/pack", "refs"]) mkdirSync(join(dir, name), { recursive: true });
  writeFileSync(join(dir, "HEAD"), "ref: refs/heads/main\n");
  writeFileSync(join(dir, "config"), SETTINGS);
  execFileSync("git", ["--git-dir", dir, "fast-import", "--quiet", "--depth=0"], { input });
  return dir;
}

/** A bare repository with a commit for each map of paths to contents (null deletes). No file is written, so it is quick and takes any path. */
export function importRepository(...commits) {
  const quote = (path) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const data = (content) => [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
  const parts = commits.flatMap((commit) => {
    const [files, message = "change"] = [commit].flat();
    const edits = Object.entries(files).flatMap(([path, content]) =>
      content === null ? `D ${quote(path)}\n` : [`M 100644 inline ${quote(path)}\n`, ...data(content)],
    );
    return ["commit refs/heads/main\ncommitter test <test@example.invalid> 1 +0000\n", ...data(message), ...edits];
  });
  return { dir: importStream(Buffer.concat(parts.map((part) => Buffer.from(part)))) };
}
