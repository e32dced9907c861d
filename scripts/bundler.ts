import { existsSync, rmSync } from "node:fs";
import { build, type Metafile } from "esbuild";

const ENTRIES = { cli: "src/cli/main.ts", action: "src/action/main.ts", index: "src/index.ts" };

// Some bundled packages are CommonJS and call `require` for Node's own modules.
const REQUIRE_BANNER =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';

/** Bundles every entry point into `outdir`, which must lie inside the project so that `grammars/` is found. */
export async function bundleInto(outdir: string): Promise<Metafile> {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: Object.entries(ENTRIES)
      .filter(([, path]) => existsSync(path))
      .map(([out, path]) => ({ in: path, out })),
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    chunkNames: "chunks/[name]-[hash]",
    banner: { js: REQUIRE_BANNER },
    metafile: true,
  });
  return metafile;
}
