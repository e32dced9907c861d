export interface GrammarSource {
  package: string;
  version: string;
  /** Of the tarball, as `npm view <package>@<version> dist.integrity` prints it. */
  integrity: string;
  /** The licence's path in the tarball. */
  licence: string;
  /** Our name for each grammar, and its path in the tarball. */
  grammars: Record<string, string>;
}

export const GRAMMAR_SOURCES: readonly GrammarSource[] = [
  {
    package: "tree-sitter-python",
    version: "0.25.0",
    integrity: "sha512-eCmJx6zQa35GxaCtQD+wXHOhYqBxEL+bp71W/s3fcDMu06MrtzkVXR437dRrCrbrDbyLuUDJpAgycs7ncngLXw==",
    licence: "LICENSE",
    grammars: { python: "tree-sitter-python.wasm" },
  },
  {
    package: "tree-sitter-typescript",
    version: "0.23.2",
    integrity: "sha512-e04JUUKxTT53/x3Uq1zIL45DoYKVfHH4CZqwgZhPg5qYROl5nQjV+85ruFzFGZxu+QeFVbRTPDRnqL9UbU4VeA==",
    licence: "LICENSE",
    grammars: { typescript: "tree-sitter-typescript.wasm", tsx: "tree-sitter-tsx.wasm" },
  },
];

export function licencePath(source: GrammarSource): string {
  return `grammars/licenses/${source.package.replace("@", "").replace("/", "-")}.txt`;
}
