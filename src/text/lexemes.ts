// Splits code into words, strings and signs, in any language, so that texts can be compared apart from their layout.

// A quote after `&` or `<`, or one whose partner opens a word, marks a lifetime and no string.
const LEXEME =
  /"(?:\\.|[^"\\])*"|(?<![&<])'(?:\\.|[^'\\])*'(?!\w)|`[^`]*`|[\p{L}\p{N}_$]+|=>|->|[=!]==?|[<>]=|&&|\|\||::|\S/gu;
const OPENS = new Set("([{");
const CLOSES = new Set(")]}");
/** Matching is slow on a longer line, which no person wrote. It counts as one lexeme. */
const LONGEST_LINE = 2000;

/** Without the comma that a formatter puts after a list's last item. */
export function lexemesOf(lines: string[]): string[] {
  const all = lines.flatMap((line) => (line.length > LONGEST_LINE ? [line] : (line.match(LEXEME) ?? [])));
  return all.filter((lexeme, at) => lexeme !== "," || !closesList(all, at));
}

/** `(a,)` is a tuple where `(a)` is none, so a comma that follows a lone word stays. */
function closesList(all: string[], comma: number): boolean {
  return CLOSES.has(all[comma + 1] ?? "") && !(all[comma - 2] === "(" && !/\w$/.test(all[comma - 3] ?? ""));
}

export interface ListAfterName {
  before: string[];
  items: string[][];
  after: string[];
}

/** Cuts a call or a signature round the first list in parentheses that follows `name`. */
export function listAfter(name: string, lexemes: string[]): ListAfterName | undefined {
  const named = lexemes.indexOf(name);
  const open = lexemes.indexOf("(", Math.max(0, named));
  if (open < 0) return undefined;
  const items: string[][] = [[]];
  let [depth, angles, at] = [0, 0, open + 1];
  for (; at < lexemes.length; at++) {
    const lexeme = lexemes[at] as string;
    depth += Number(OPENS.has(lexeme)) - Number(CLOSES.has(lexeme));
    if (depth < 0) break;
    // Only a type's name opens angle brackets: `Map<a, b>`, and not `n < a, b`.
    if (lexeme === "<" && /^[A-Z]/.test(lexemes[at - 1] ?? "")) angles++;
    else if (lexeme === ">" && angles > 0) angles--;
    if (lexeme === "," && depth + angles === 0) items.push([]);
    else items.at(-1)?.push(lexeme);
  }
  return {
    before: lexemes.slice(0, named < 0 ? open : named),
    items: items.filter(({ length }) => length > 0),
    after: lexemes.slice(at + 1),
  };
}
