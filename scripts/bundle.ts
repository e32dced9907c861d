import { bundleInto } from "./bundler.ts";

await bundleInto(process.argv[2] ?? "dist");
