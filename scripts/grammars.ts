// Fills grammars/ from npm tarballs.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { GRAMMAR_SOURCES, licencePath } from "./grammar-sources.ts";
import { download, extract } from "./npm-tarball.ts";

// zlib's bytes differ between Node versions, so an unchanged grammar keeps its file.
function writeCompressed(path: string, wasm: Buffer): void {
  if (existsSync(path) && gunzipSync(readFileSync(path)).equals(wasm)) return;
  writeFileSync(path, gzipSync(wasm, { level: 9 }));
}

mkdirSync("grammars/licenses", { recursive: true });
for (const source of GRAMMAR_SOURCES) {
  const tarball = download(source);
  writeFileSync(licencePath(source), extract(tarball, source.licence));
  for (const [name, path] of Object.entries(source.grammars)) {
    writeCompressed(`grammars/${name}.wasm.gz`, extract(tarball, path));
    console.log(`${name}: ${source.package} ${source.version}`);
  }
}
writeFileSync("grammars/web-tree-sitter.wasm", readFileSync("node_modules/web-tree-sitter/web-tree-sitter.wasm"));
writeFileSync("grammars/licenses/web-tree-sitter.txt", readFileSync("node_modules/web-tree-sitter/LICENSE"));
