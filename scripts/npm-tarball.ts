// Reads files out of npm tarballs. They are unpacked, never installed, so none of their scripts runs.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { npm } from "./npm.ts";

export interface PinnedPackage {
  package: string;
  version: string;
  integrity: string;
}

export function download(source: PinnedPackage): Buffer {
  const spec = `${source.package}@${source.version}`;
  const cwd = mkdtempSync(join(tmpdir(), "diffhalo-tarball-"));
  try {
    const name = npm(["pack", spec, "--loglevel=error"], cwd).trim();
    const tarball = readFileSync(join(cwd, name));
    const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
    if (integrity !== source.integrity) throw new Error(`${spec} has the hash ${integrity}, not the pinned one`);
    return tarball;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

export function extract(tarball: Buffer, path: string): Buffer {
  return execFileSync("tar", ["-xzOf", "-", `package/${path}`], { input: tarball, maxBuffer: 1 << 28 });
}
