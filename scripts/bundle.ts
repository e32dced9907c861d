import { writeFileSync } from "node:fs";
import { bundleInto } from "./bundler.ts";

const elsewhere = process.argv[2];
await bundleInto(elsewhere ?? "dist");
// A bundle made elsewhere is for tests, which need not wait for the compiler.
if (!elsewhere) writeFileSync("dist/index.d.ts", (await import("./declarations.ts")).declarations());
