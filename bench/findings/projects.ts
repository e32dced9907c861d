import { fileURLToPath } from "node:url";
import { readEdits } from "../../src/change/edit-set.ts";
import { inspect } from "../../src/checks/inspect.ts";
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
  { repo: "go-gitea/tea", language: "go", commit: "912803706a33" },
  { repo: "navidrome/navidrome", language: "go", commit: "295886cb9a43" },
  { repo: "pallets/werkzeug", language: "python", commit: "1b00618e787f" },
  { repo: "mealie-recipes/mealie", language: "python", commit: "b5643a939946" },
  { repo: "louislam/uptime-kuma", language: "typescript", commit: "6398a9581d1c" },
  { repo: "trpc/trpc", language: "typescript", commit: "340811ba5320" },
  { repo: "dani-garcia/vaultwarden", language: "rust", commit: "46d71107f509" },
  { repo: "javalin/javalin", language: "kotlin", commit: "cdfa0f7249f8" },
  { repo: "AntennaPod/AntennaPod", language: "java", commit: "b7ee12ccfc02" },
  { repo: "coil-kt/coil", language: "kotlin", commit: "a42b77096006" },
  { repo: "App-vNext/Polly", language: "csharp", commit: "173d6d1d2e28" },
  { repo: "BookStackApp/BookStack", language: "php", commit: "6f1c54d018f7" },
  { repo: "huginn/huginn", language: "ruby", commit: "9faad4aeee0d" },
  { repo: "onevcat/Kingfisher", language: "swift", commit: "410984bf301f" },
  { repo: "http4s/http4s", language: "scala", commit: "95ece6c737c8" },
  { repo: "tmux/tmux", language: "c", commit: "c1f947a3c5bc" },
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
