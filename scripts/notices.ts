import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { GRAMMAR_SOURCES, licencePath } from "./grammar-sources.ts";

const RULE = "=".repeat(80);

/** The licence of every package that has code in `outputs`, and of every grammar. */
export function thirdPartyNotices(outputs: Metafile["outputs"], root: string): string {
  const packageDirs = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = new Set([
    ...[...new Set(packageDirs)].map((dir) => packageNotice(join(root, dir))),
    ...GRAMMAR_SOURCES.map((source) => notice(source.package, source.version, read(join(root, licencePath(source))))),
  ]);
  return ["diffhalo ships code from the packages below, under these terms.\n", ...[...notices].sort()].join("\n");
}

function packageNotice(dir: string): string {
  const { name, version, license, author } = JSON.parse(read(join(dir, "package.json")));
  const files = readdirSync(dir).filter((file) => /^(licen[cs]e|copying|notice)(?!.*\.[cm]?js$)/i.test(file));
  if (files.length > 0)
    return notice(
      name,
      version,
      files
        .sort()
        .map((file) => read(join(dir, file)))
        .join("\n\n"),
    );
  const terms = license ? `Licence: ${license.type ?? license}.` : "It declares no licence in its package.json.";
  return notice(
    name,
    version,
    `${terms} The package holds no licence file.${author ? ` By ${author.name ?? author}.` : ""}`,
  );
}

function notice(name: string, version: string, terms: string): string {
  return `${RULE}\n${name} ${version}\n${RULE}\n\n${terms}\n`;
}

// Git would rewrite CRLF on commit, and the next bundle would then differ from the committed one.
function read(path: string): string {
  return readFileSync(path, "utf8").replace(/\r\n?/g, "\n").trimEnd();
}
