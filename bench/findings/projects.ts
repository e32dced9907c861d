import { fileURLToPath } from "node:url";
import { readEdits } from "../../src/change/edit-set.ts";
import { inspect } from "../../src/checks/findings/inspect.ts";
import { groupBy } from "../../src/collections.ts";
import type { MemoryCache } from "../../src/workspace/memory-cache.ts";
import { openChange } from "../../src/workspace/open.ts";
import { readCases } from "../yardstick/cases.ts";

const SURE_KINDS = ["dangling-reference", "stale-caller", "missing-implementation"];

/** Projects that no other benchmark uses, each with its newest commit to read. */
export const MERGED_PROJECTS = [
  { repo: "jqlang/jq", language: "c", commit: "579e6f76cffd" },
  { repo: "libuv/libuv", language: "c", commit: "6179e7af8741" },
  { repo: "ninja-build/ninja", language: "cpp", commit: "fc6bb98eee5a" },
  { repo: "gabime/spdlog", language: "cpp", commit: "62302019babd" },
  { repo: "serilog/serilog", language: "csharp", commit: "60935b4d7aba" },
  { repo: "FluentValidation/FluentValidation", language: "csharp", commit: "ea299fe59719" },
  { repo: "square/okio", language: "kotlin", commit: "4164f2976ac7" },
  { repo: "square/kotlinpoet", language: "kotlin", commit: "be2de914ce6e" },
  { repo: "vapor/vapor", language: "swift", commit: "13efaeefd52a" },
  { repo: "apple/swift-argument-parser", language: "swift", commit: "2f77f2fccb6e" },
  { repo: "com-lihaoyi/os-lib", language: "scala", commit: "e237000cbd4d" },
  { repo: "circe/circe", language: "scala", commit: "1da94272096e" },
  { repo: "sidekiq/sidekiq", language: "ruby", commit: "1bb4aa06e5aa" },
  { repo: "puma/puma", language: "ruby", commit: "ff2e2126ee2f" },
  { repo: "guzzle/guzzle", language: "php", commit: "2779e868a002" },
  { repo: "Seldaek/monolog", language: "php", commit: "57eb10283421" },
  { repo: "pmndrs/jotai", language: "typescript", commit: "1fae77247ae7" },
  { repo: "fastify/fastify", language: "typescript", commit: "83e69762aff0" },
  { repo: "mobxjs/mobx", language: "typescript", commit: "01211a698b64" },
  { repo: "pallets/flask", language: "python", commit: "2ac89889f4cc" },
  { repo: "python-attrs/attrs", language: "python", commit: "c1dc5dcba16e" },
  { repo: "celery/kombu", language: "python", commit: "9ee8595b835c" },
  { repo: "spf13/viper", language: "go", commit: "528f7416c4b5" },
  { repo: "charmbracelet/bubbletea", language: "go", commit: "73b6d91ac1c3" },
  { repo: "brettwooldridge/HikariCP", language: "java", commit: "604d7d5838e9" },
  { repo: "OpenFeign/feign", language: "java", commit: "4b7c1eb51c00" },
  { repo: "sharkdp/fd", language: "rust", commit: "ee20f426ddf3" },
  { repo: "rayon-rs/rayon", language: "rust", commit: "c4dac9f82ee0" },
];

/** Others, for commits that write new code. */
export const GROWING_PROJECTS = [
  { repo: "gohugoio/hugo", language: "go", commit: "7b5199fdeff7" },
  { repo: "cli/cli", language: "go", commit: "44ee17760709" },
  { repo: "encode/starlette", language: "python", commit: "cb8f84f5284d" },
  { repo: "paperless-ngx/paperless-ngx", language: "python", commit: "b0e0e8a35373" },
  { repo: "TanStack/query", language: "typescript", commit: "40321a0b1b3b" },
  { repo: "sindresorhus/got", language: "typescript", commit: "d00d845a0b43" },
  { repo: "atuinsh/atuin", language: "rust", commit: "824c8716d82b" },
  { repo: "resilience4j/resilience4j", language: "java", commit: "af9e7c979f17" },
  { repo: "square/okhttp", language: "kotlin", commit: "1682d9bac8c0" },
  { repo: "Sonarr/Sonarr", language: "csharp", commit: "49df353fa14c" },
  { repo: "monicahq/monica", language: "php", commit: "e08e91734170" },
  { repo: "ruby-grape/grape", language: "ruby", commit: "eb03d4ad982d" },
  { repo: "Alamofire/Alamofire", language: "swift", commit: "7595cbcf5980" },
  { repo: "softwaremill/sttp", language: "scala", commit: "cf4bdafbbc54" },
  { repo: "htop-dev/htop", language: "c", commit: "1a4504c0c6a7" },
  { repo: "keepassxreboot/keepassxc", language: "cpp", commit: "95bae8377c88" },
];

/** Each of the yardstick's projects, pinned at the commit of its first case. */
export function projects(only: string): { repo: string; language: string; commit: string }[] {
  const cases = readCases(fileURLToPath(new URL("../yardstick/cases.jsonl", import.meta.url)), /^deps/, 1);
  return [...groupBy(cases, ({ repo }) => repo).values()]
    .flatMap((own) => own.slice(0, 1))
    .map(({ repo, language, head }) => ({ repo, language, commit: head }))
    .filter(({ repo, language }) => new RegExp(only).test(`${repo} ${language}`));
}

/** The findings of the three kinds that claim something is broken, and the suspicions short of proof. The halo is not computed. */
export async function sureFindings(repo: string, range: string, memory?: MemoryCache) {
  const { workspace } = await openChange({ repo, range, memory, options: { history: 0 }, useRepositoryConfig: false });
  const { leads, unchecked } = inspect(workspace, readEdits(workspace));
  const doubted = leads.filter(({ doubt }) => doubt);
  return { found: leads.filter(({ kind }) => SURE_KINDS.includes(kind)), doubted, unchecked };
}
