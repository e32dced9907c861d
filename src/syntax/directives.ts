// Finds what in a comment is meant for a compiler or a tool. That part is code.

import type { Span } from "./tree.ts";

// No pattern starts by looking behind, which would be tried at each dash of a ruled line, back to its start.
const DIRECTIVES = [
  // Interpreters and compilers
  /^#!.*|^#.*\b(coding[:=]|frozen_string_literal:|typed:|shareable_constant_value:|warn_indent:|cython:).*/,
  /^\/\/(go:\w|export |extern |line |nolint\b|> ?using | ?\+\w| ?swift-tools-version| ?(Unordered o|O)utput:).*/,
  /^\/\/\/ *<(reference|amd-).*|^# ?\/\/\/.*/,
  // Type checkers, bundlers and linters
  /\b(?<=^\W*)(type:|noqa\b|nosec\b|pragma\b|(py(lint|right|re)|mypy|ruff|fmt|isort|rubocop|swiftlint|ktlint):|shellcheck ).*/,
  /@(ts-\w|flow\b|jsx\w*|vite-ignore|(vitest|jest)-environment|phpstan-ignore|psalm-suppress).*|[@#]__[A-Z_]+__|\bwebpack[A-Z]\w+:.*/,
  /\b(?<=^\W*)(eslint\b|\w+-ignore\b|(istanbul|[cv]8) ignore|NOLINT|NOSONAR|fall ?through\W*$|phpcs:).*/,
  // Annotations that a framework reads, with their arguments
  /@(?<=^[\s/*]*@)([A-Z][\w\\]*(\([\s\S]*?\)(?=[\s*/]*$))?|test\b|(dataProvider|depends) .*)/,
  // A doctest, with its result
  /(?=>>> )(?<=^\s*|["']).*(\n(?![ \t]*("""|'''|$)).*)*/,
];
const DIRECTIVE = new RegExp(DIRECTIVES.map(({ source }) => source).join("|"), "gm");
/** The patterns are slow on a longer line, and no person wrote it. */
const LONG_LINE = /^.{1000}/m;
/** Go compiles the comments that stand above this import. */
const ABOVE_C_IMPORT = /(\n\/\/.*){0,200}\nimport "C"/y;
const DOC_LINE = /^\s*\/\/[/!]/;
/** How many characters above a line are searched for its fence. */
const EXAMPLE_REACH = 2000;

/** Gives the directives in any comment of this source: nothing for one that is only prose. */
export function directivesOf(source: string): (comment: Span) => string {
  const importsC = source.includes('import "C"');
  return ({ start, end }) => {
    const comment = source.slice(start, end);
    ABOVE_C_IMPORT.lastIndex = end;
    if ((importsC && ABOVE_C_IMPORT.test(source)) || LONG_LINE.test(comment)) return comment;
    if (DOC_LINE.test(comment) && isInExample(source, start)) return comment.trim();
    return comment.match(DIRECTIVE)?.join("\n") ?? "";
  };
}

/** Rust runs what its doc comments have between fences. */
function isInExample(source: string, start: number): boolean {
  const above = source
    .slice(Math.max(0, start - EXAMPLE_REACH), start)
    .split("\n")
    .slice(0, -1);
  const doc = above.slice(1 + above.findLastIndex((line) => !DOC_LINE.test(line)));
  return doc.filter((line) => line.includes("```")).length % 2 === 1;
}
