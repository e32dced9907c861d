// What a line is, judged by its look alone. These patterns span the languages, so they serve files that are not parsed.

const DECLARING =
  "class|const|def|enum|fn|fun|func|function\\*?|interface|let|object|record|static|struct|trait|type|val|var";

export function isComment(line: string): boolean {
  return /^\s*(\/\/|\/\*|\*( |\/|$)|#( |$)|>>> )/.test(line);
}

/** Any line that names a module, such as one inside Go's `import (...)`. */
export function isImport(line: string): boolean {
  return /^\s*(import|from \S+ import|use|using|#\s*include|require\w*)\b|\bfrom\s+["']|\b(require|import)\(|^\s*(\w+ )?"[\w./-]+"$/.test(
    line,
  );
}

/** It does or declares something, unlike an import, a comment or the prose of a docstring. */
export function isStatement(line: string): boolean {
  return (
    !/^\s*(import|from|use|using|#include) /.test(line) && !isComment(line) && /[=({[:,;]|^\s+\w+ +\S+$/.test(line)
  );
}

export function isBranch(line: string): boolean {
  return /\b(if|else|elif|case|match|for|while|return|raise|throw|catch|except)\b/.test(line);
}

export function isReturn(line: string): boolean {
  return /(^\s*|[):{] +)(return|yield)\b/.test(line) && !isThrow(line);
}

/** It throws, or returns an error as a value. */
export function isThrow(line: string): boolean {
  return /(^\s*|[):{] +)(throw|raise|panic|bail)\b|\breturn (Err\(|(.*, )?(err$|errors\.New|fmt\.Errorf))/.test(line);
}

export function isCatch(line: string): boolean {
  return /^\W*(catch|except|rescue)\b|\.catch\(/.test(line);
}

/** It opens with a string, as `it("title"`, `test.each(...)("title"` and Kotlin's fun `title` do. */
export function mayTitleTest(line: string): boolean {
  return /^\s*[\w.]+[ (]\s*["'`]|^\s*["'`]|\)\(["'`]|\bfun `/.test(line);
}

/** Matches a line that declares a name outside any type. `word` is a pattern for the name. */
export function anyTopDeclaration(word: string): RegExp {
  return new RegExp(`\\b(${DECLARING})\\s+${word}|^${word}\\s*[:=(]|^\\w.*\\s\\*?${word}\\s*\\(`);
}
