// Rewrites C#'s preprocessor directives, which the parser often cannot read.

const DIRECTIVE = /^\s*#\s*(if|elif|else|endif|region|endregion|pragma|nullable|define|undef)\b/;

/**
 * The grammar reads `#if` only round whole declarations and statements, so the directives are blanked. Every branch
 * stays, unless the first is a fragment such as a signature: two of those in a row would not parse.
 */
export function blankDirectives(text: string): string {
  if (!text.includes("#")) return text;
  const lines = text.split("\n");
  const open: { start: number; isDropped: boolean }[] = [];
  for (const [at, line] of lines.entries()) {
    const directive = DIRECTIVE.exec(line)?.[1];
    const branch = open.at(-1);
    if (directive === "if") open.push({ start: at, isDropped: false });
    else if (directive === "endif") open.pop();
    else if (branch && (directive === "else" || directive === "elif")) {
      branch.isDropped ||= isFragment(lines.slice(branch.start, at).join("\n"));
      branch.start = at;
    }
    if (directive || open.some(({ isDropped }) => isDropped)) lines[at] = " ".repeat(line.length);
  }
  return lines.join("\n");
}

function isFragment(branch: string): boolean {
  const code = branch.replace(/\/\/.*/g, "").trim();
  return /[^;}\]]$|^(=>|[{.:?])/.test(code) || code.split("{").length !== code.split("}").length;
}
