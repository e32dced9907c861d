import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";
import { thirdPartyNotices } from "./notices.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const ENTRIES = {
  cli: "src/cli/main.ts",
  action: "src/action/main.ts",
  index: "src/index.ts",
  job: "src/app/job-main.ts",
};
const MOST_BYTES = 10_000_000;

/** Large packages, kept out of the chunks that hold our code so that a commit to dist/ stays small. */
const VENDORS = ["@actions/artifact", "@actions/core", "bullmq", "commander", "probot", "web-tree-sitter", "yaml"];
const VENDOR_ENTRY = "vendor-entry";

/** Packages whose default build does not suit a bundle. */
const OTHER_BUILDS = {
  // It hides its own files from bundlers.
  "jsonc-parser": "jsonc-parser/lib/esm/main.js",
  // It brings a whole PostgreSQL backend.
  bullmq: "bullmq/dist/esm/classes/index.js",
  // It looks for a native addon at run time. BullMQ only packs, which needs none.
  msgpackr: "msgpackr/pack",
};

// Some bundled packages are CommonJS and call `require` for Node's own modules.
const REQUIRE_BANNER =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';

/** esbuild splits only what entries share, so each vendor gets an entry of its own, which is then thrown away. */
const vendorEntries: Plugin = {
  name: VENDOR_ENTRY,
  setup(bundle) {
    bundle.onResolve({ filter: new RegExp(`^${VENDOR_ENTRY}:`) }, ({ path }) => ({
      path: path.slice(VENDOR_ENTRY.length + 1),
      namespace: VENDOR_ENTRY,
    }));
    bundle.onLoad({ filter: /./, namespace: VENDOR_ENTRY }, ({ path }) => ({
      contents: `import "${path}";`,
      resolveDir: ROOT,
    }));
  },
};

/** Without this, any edit to package.json would change the bundle. */
const shortManifest: Plugin = {
  name: "short-manifest",
  setup(bundle) {
    bundle.onLoad({ filter: /package\.json$/ }, ({ path }) => {
      if (path !== join(ROOT, "package.json")) return undefined;
      const { name, version, description } = JSON.parse(readFileSync(path, "utf8"));
      return { contents: JSON.stringify({ name, version, description }), loader: "json" };
    });
  },
};

/** Bundles every entry point into `outdir`, which must lie inside the project so that `grammars/` is found. */
export async function bundleInto(outdir: string): Promise<void> {
  // The folder is replaced whole, so a slip such as `npm run bundle -- src` must not get that far.
  if (basename(outdir) !== "dist") throw new Error(`${outdir} must be a folder named dist`);
  const { metafile, outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [
      ...Object.entries(ENTRIES).map(([out, path]) => ({ in: path, out })),
      ...VENDORS.map((name, index) => ({ in: `${VENDOR_ENTRY}:${name}`, out: `${VENDOR_ENTRY}-${index}` })),
    ],
    outdir: resolve(outdir),
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    alias: OTHER_BUILDS,
    chunkNames: "chunks/[name]-[hash]",
    banner: { js: REQUIRE_BANNER },
    // Names are kept: they make stack traces readable and unchanged code byte for byte the same.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    plugins: [vendorEntries, shortManifest],
    metafile: true,
    write: false,
  });
  const isKept = (path: string) => !basename(path).startsWith(VENDOR_ENTRY);
  const files = outputFiles.filter(({ path }) => isKept(path));
  const bytes = files.reduce((sum, { contents }) => sum + contents.length, 0);
  if (bytes > MOST_BYTES) throw new Error(`the bundle takes ${bytes} bytes; the limit is ${MOST_BYTES}`);

  rmSync(outdir, { recursive: true, force: true });
  for (const { path, contents, text } of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  const outputs = Object.fromEntries(Object.entries(metafile.outputs).filter(([path]) => isKept(path)));
  writeFileSync(join(outdir, "THIRD-PARTY-NOTICES.txt"), thirdPartyNotices(outputs, ROOT));
}
