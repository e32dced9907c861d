// What a file is, judged by its path alone. Every stage asks here, so that they all agree.

import { LRUCache } from "lru-cache";
import { bestFirst } from "../collections.ts";
import { closeness, stemOf } from "../languages/paths.ts";
import { languageOf } from "../languages/registry.ts";
import type { FileChange } from "../repo/file-change.ts";
import { anyOf, isGenerated, isMinified } from "../repo/file-kinds.ts";

export type FileKind = "source" | "test" | "sample" | "doc" | "config" | "other";

export interface FileClass {
  /** Its part in the project. A test's JSON fixture is a "test". */
  kind: FileKind;
  /** How it is written. That fixture is "config". */
  format: "code" | "doc" | "config" | "other";
  /** It shows or measures the product, and is no part of it. This may hold for a test or a doc too. */
  isSample: boolean;
  /** It tells of the past, and so names things that are gone. */
  isRecord: boolean;
  /** It credits those who wrote the project. */
  isListOfPeople: boolean;
  /** It holds data, such as translations or artwork, and no logic or settings. */
  isData: boolean;
  isTranslation: boolean;
  isSnapshot: boolean;
}

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|__mocks__|e2e|testdata|fixtures|[\w]+[-_]tests?)\//i;
const TEST_FILE =
  /[._-](test|spec|test-d|cy)s?\.\w+$|(^|\/)(tests?_[^/]*|tests?\.\w+|conftest\.py)$|[a-z0-9](Tests?|Spec|IT)\.\w+$/;
const SAMPLE_FOLDER = /(^|\/)(examples?|samples?|demos?|benchmarks?|benches|docs?|playground|sandbox)\//i;
const DOC_FILE = /\.(mdx?|markdown|rst|adoc|txt)$/i;
const CONFIG_FILE = /\.(ya?ml|jsonc?|json5|toml|ini|cfg|conf|properties|env\.\w+)$|(^|\/)(Dockerfile|Makefile)[^/]*$/i;
const SETTINGS_AS_TEXT = /(^|\/)([\w-]*requirements[\w/-]*|constraints|CMakeLists)\.txt$/;
const ENVIRONMENT_FILE = /(^|[/.])env\.(example|sample|template|dist)$|\.dockerfile$|(^|\/)Containerfile$/i;
const TRANSLATION = anyOf(
  /(^|\/)(locales?|i18n|l10n|translations?)\//,
  /(^|\/)((langs?|messages)\/[^/]+|locali[sz]ations?\/.+)\.(json|ya?ml)$/,
  /(^|\/)langs?\/[a-z]{2}([-_]\w+)?(\/.*)?\.(js|php)$/,
  /(^|\/)values-[\w+-]+\/strings\.xml$/,
  /\.(pot?|xlf|xliff|arb)$/,
);
/** In a path, the language that the others are taken to be translated from. */
export const ENGLISH = "en(?:[_-]US)?";
const DATA = /(^|\/)(__snapshots__|__fixtures__|cassettes)\//i;
const LOCK = /[.-]lock\b[^/]*$/i;
/** Pictures, fonts, models and maps that are written as text. */
const ARTWORK =
  /\.(svg|eps|ai|x[bp]m|drawio|excalidraw|sfd|bdf|glif|obj|mtl|stl|dae|gltf|geojson)$|\.xcassets\/|(^|\/)res\/(drawable|mipmap)[\w-]*\//i;
/** Whole words of a path. A guide to migrating or upgrading names what is gone on purpose. */
const RECORD_WORDS = [
  "change[-_]?(logs?|s|sets?)|news|history|releases?|release[-_]?notes|whatsnew|blog|versioned_docs",
  "migrat(ions?|ing|e)|upgrad(es?|ing)|deprecat(ions?|ed)|rfcs?|adrs?",
];
const RECORD = new RegExp(`(^|[/._ -])(${RECORD_WORDS.join("|")})([/._ -]|$)`, "i");
/** A changelog that is written as data. Any other config tells of the present, whatever its name. */
const RECORD_AS_DATA = /(^|\/)\.?change(logs?|sets?)[/.]|(^|\/)changes\.xml$/i;
const PEOPLE =
  /(^|\/)(AUTHORS|CONTRIBUTORS|CREDITS|MAINTAINERS|THANKS|\.mailmap|\.all-contributorsrc)(\.(md|rst|txt))?$/;
/** In these languages folders spell a package's name, such as `com/example/demo`, and say nothing of a file's part. */
const PACKAGE_FOLDERS =
  /(?<=^|\/)(src\/\w+\/(java|kotlin|scala|groovy|resources)\/.*|(com|org|net|io)\/.*\.(java|kts?|scala|groovy)$)/;
/** A larger file is data, whatever its name says. */
const MAX_READABLE_BYTES = 400_000;

const classes = new LRUCache<string, FileClass>({ max: 20_000, memoMethod: (path) => classOf(path) });

export function classify(path: string): FileClass {
  return classes.memo(path);
}

function classOf(path: string): FileClass {
  const format = formatOf(path);
  const isSample = SAMPLE_FOLDER.test(path.replace(PACKAGE_FOLDERS, ""));
  const isTest = TEST_FOLDER.test(path) || TEST_FILE.test(path);
  return {
    kind: isTest ? "test" : isSample && format !== "doc" ? "sample" : format === "code" ? "source" : format,
    format,
    isSample,
    isRecord: isRecord(path, format),
    isListOfPeople: PEOPLE.test(path),
    isData: DATA.test(path) || ARTWORK.test(path) || (format !== "code" && LOCK.test(path)) || TRANSLATION.test(path),
    isTranslation: TRANSLATION.test(path),
    isSnapshot: /\.snap$/i.test(path),
  };
}

function isRecord(path: string, format: FileClass["format"]): boolean {
  // `CHANGES` and `NEWS` often have no ending.
  const isProse = format === "doc" || (format === "other" && !/\.\w+$/.test(path));
  return isProse ? RECORD.test(path) : format !== "code" && RECORD_AS_DATA.test(path);
}

function formatOf(path: string): FileClass["format"] {
  if (SETTINGS_AS_TEXT.test(path)) return "config";
  if (DOC_FILE.test(path)) return "doc";
  if (languageOf(path)) return "code";
  return CONFIG_FILE.test(path) || ENVIRONMENT_FILE.test(path) ? "config" : "other";
}

export function isTestPath(path: string): boolean {
  return classify(path).kind === "test";
}

/** Neither a test nor a sample. */
export function isProduct(path: string): boolean {
  return !isTestPath(path) && !classify(path).isSample;
}

/** Whether a person wrote this file about the present, so that an unchanged part of it may be worth showing. */
export function isReadable(path: string, bytes: Buffer): boolean {
  const { isRecord, isListOfPeople, isSnapshot } = classify(path);
  const isMade = isSnapshot || isGenerated(path, bytes) || isMinified(path, bytes);
  return bytes.length <= MAX_READABLE_BYTES && !isRecord && !isListOfPeople && !isMade;
}

/** From 0 to 1: which changed files keep their place when the diff does not fit. */
export function importanceOf({ path, status, generated }: FileChange): number {
  const { kind, format, isSnapshot } = classify(path);
  if (generated || isSnapshot) return 0.05;
  const byKind = { source: 1, test: format === "code" ? 0.6 : 0.15, doc: 0.3, sample: 0.5, config: 0.5, other: 0.5 };
  return byKind[kind] / (status === "deleted" ? 2 : 1);
}

/** The stem that a test and its source share: `test_http_cache.py` and `httpCache.ts` both give `httpcache`. */
export function subjectOf(path: string): string {
  const stem = stemOf(path).replace(/^test[_-]|[_-](test|spec)s?$|(?<=[a-z0-9])(Tests?|Spec|IT)$/, "");
  return stem.toLowerCase().replace(/[_-]/g, "");
}

/** The `count` paths that lie closest to `anchor`, tests last. */
export function nearestPaths(paths: string[], anchor: string, count: number): string[] {
  const nearness = (path: string) => Number(path === anchor) + closeness(path, anchor) - Number(isTestPath(path));
  return bestFirst(paths, nearness).slice(0, count);
}
