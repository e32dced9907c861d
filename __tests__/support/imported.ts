import { execFileSync } from "node:child_process";
import { scratchDir } from "./repository.ts";

/** A bare repository with a commit for each map of paths to contents (null deletes). No file is written, so it is quick and takes any path. */
export function importRepository(...commits) {
  const dir = scratchDir();
  const quote = (path) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const data = (content) => [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
  const parts = commits.flatMap((commit) => {
    const [files, message = "change"] = [commit].flat();
    const edits = Object.entries(files).flatMap(([path, content]) =>
      content === null ? `D ${quote(path)}\n` : [`M 100644 inline ${quote(path)}\n`, ...data(content)],
    );
    return ["commit refs/heads/main\ncommitter test <test@example.invalid> 1 +0000\n", ...data(message), ...edits];
  });
  execFileSync("git", ["init", "--quiet", "--bare", "--initial-branch=main", "--template=", dir]);
  const input = Buffer.concat(parts.map((part) => Buffer.from(part)));
  execFileSync("git", ["-C", dir, "-c", "core.protectNTFS=false", "fast-import", "--quiet"], { input });
  return { dir };
}
