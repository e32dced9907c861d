// Spots YAML that nests too deep, before it is parsed. Catching the parser's stack overflow is no defence: V8 aborts
// the process when the stack ends while it compiles a regular expression.

import { Lexer, Parser } from "yaml";

const DEEPEST_YAML = 100;

/** The offset at which the text first nests too deep, if it does. */
export function whereYamlNestsTooDeep(text: string): number | undefined {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    // A generator, which advances only when it is read.
    Array.from(parser.next(lexeme));
    if (parser.stack.length > DEEPEST_YAML) return parser.offset - 1;
  }
  return undefined;
}
