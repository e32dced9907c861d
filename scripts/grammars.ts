// Fills grammars/ from npm tarballs. They are unpacked, never installed, so none of their scripts runs.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { GRAMMAR_SOURCES, type GrammarSource, licencePath } from "./grammar-sources.ts";

function download(source: GrammarSource, dir: string): Buffer {
  const spec = `${source.package}@${source.version}`;
  const name = execFileSync("npm", ["pack", spec, "--loglevel=error"], { cwd: dir, encoding: "utf8" }).trim();
  const tarball = readFileSync(join(dir, name));
  const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
  if (integrity !== source.integrity) throw new Error(`${spec} has the hash ${integrity}, not the pinned one`);
  return tarball;
}

function extract(tarball: Buffer, path: string): Buffer {
  return execFileSync("tar", ["-xzOf", "-", `package/${path}`], { input: tarball, maxBuffer: 1 << 28 });
}

// zlib's bytes differ between Node versions, so an unchanged grammar keeps its file.
function writeCompressed(path: string, wasm: Buffer): void {
  if (existsSync(path) && gunzipSync(readFileSync(path)).equals(wasm)) return;
  writeFileSync(path, gzipSync(wasm, { level: 9 }));
}

const scratch = mkdtempSync(join(tmpdir(), "diffhalo-grammars-"));
try {
  mkdirSync("grammars/licenses", { recursive: true });
  for (const source of GRAMMAR_SOURCES) {
    const tarball = download(source, scratch);
    writeFileSync(licencePath(source), extract(tarball, source.licence));
    for (const [name, path] of Object.entries(source.grammars)) {
      writeCompressed(`grammars/${name}.wasm.gz`, extract(tarball, path));
      console.log(`${name}: ${source.package} ${source.version}`);
    }
  }
  writeFileSync("grammars/web-tree-sitter.wasm", readFileSync("node_modules/web-tree-sitter/web-tree-sitter.wasm"));
  writeFileSync("grammars/licenses/web-tree-sitter.txt", readFileSync("node_modules/web-tree-sitter/LICENSE"));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
