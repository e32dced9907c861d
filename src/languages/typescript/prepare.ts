// Rewrites what the TypeScript parser cannot read: call signatures with no semicolon, and `export type *`.

const OPENS_TYPE = /^\s*(export |declare )*(interface|type) [\w$]+/;
const COMMENT = /^\s*(\/\/|\/\*|\*)/;
const ENDS_TYPE = /([\w\])}'"`]|[^=]>|^\s*>)\s*(\/\/.*)?$/;

/** Every line and column stays where it is. */
export function readableScript(text: string): string {
  return separateCallSignatures(text).replace(/\b(export\s+)type(?=\s*\*)/g, "$1    ");
}

/**
 * In code without semicolons, the parser reads the `<T>` that opens a call signature as part of the type on the line
 * before, and may lose the rest of the file. A `;` in the indentation parts them.
 */
function separateCallSignatures(text: string): string {
  if (!/\n[ \t]+</.test(text)) return text;
  let typeIndent: number | undefined;
  let previous = "";
  const lines = text.split("\n").map((line) => {
    const indent = line.search(/\S/);
    if (indent < 0 || COMMENT.test(line)) return line;
    // The `> {` that ends a long list of type parameters is not indented.
    if (typeIndent !== undefined && indent <= typeIndent && line[indent] !== ">") typeIndent = undefined;
    const isJoined = typeIndent !== undefined && line[indent] === "<" && ENDS_TYPE.test(previous);
    const opens = OPENS_TYPE.test(line);
    if (opens) typeIndent = indent;
    previous = opens ? "" : line;
    return isJoined ? `${line.slice(0, indent - 1)};${line.slice(indent)}` : line;
  });
  return lines.join("\n");
}
