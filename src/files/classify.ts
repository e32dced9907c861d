import { stemOf } from "../languages/paths.ts";

// File-naming habits that cross languages.

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|__mocks__|e2e|testdata|fixtures|[\w]+[-_]tests?)\//i;
const TEST_FILE =
  /[._-](test|spec|test-d|cy)s?\.\w+$|(^|\/)(test_[^/]*|tests?\.\w+|conftest\.py)$|[a-z0-9](Tests?|Spec|IT)\.\w+$/;
const SAMPLE_FOLDER = /(^|\/)(examples?|samples?|demos?|benchmarks?|benches|docs?|playground|sandbox)\//i;
const DOC_FILE = /\.(mdx?|markdown|rst|adoc|txt)$/i;
const CONFIG_FILE = /\.(ya?ml|jsonc?|json5|toml|ini|cfg|conf|properties|env\.\w+)$|(^|\/)(Dockerfile|Makefile)[^/]*$/i;

export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_FILE.test(path);
}

/** Code that shows or measures the product, and is no part of it. */
export function isSamplePath(path: string): boolean {
  return SAMPLE_FOLDER.test(path);
}

export function isDocPath(path: string): boolean {
  return DOC_FILE.test(path);
}

export function isConfigPath(path: string): boolean {
  return CONFIG_FILE.test(path);
}

/** The stem that a test and its source share: `test_http_cache.py` and `httpCache.ts` both give `httpcache`. */
export function subjectOf(path: string): string {
  const stem = stemOf(path).replace(/^test[_-]|[_-](test|spec)s?$|(?<=[a-z0-9])(Tests?|Spec|IT)$/, "");
  return stem.toLowerCase().replace(/[_-]/g, "");
}

/** By its look alone. */
export function isComment(line: string): boolean {
  return /^\s*(\/\/|\/\*|\*( |\/|$)|#( |$)|>>> )/.test(line);
}
