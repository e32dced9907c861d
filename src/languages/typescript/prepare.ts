// Rewrites what the TypeScript parser cannot read: components' markup, and call signatures with no semicolon.

// Comments are matched only so that a script inside one is passed over. A quoted attribute may hold a `>`.
const BLOCK =
  /<!--[\s\S]*?(?:-->|$)|(<script(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'<>])*(?<!\/)>)([\s\S]*?)(?:<\/script\s*>|$)/g;
const DATA_BLOCK = /\stype=["']?[\w/+]*(json|template|importmap)/;
const IMPLIED_EXPORT = "export default class {};";

/** Leaves only the script blocks of a Vue or Svelte file, each where it was. */
export function scriptsOfComponent(text: string): string {
  let lacksExport = !/\bexport\s+default\b/.test(text);
  let scripts = "";
  let end = 0;
  for (const { 1: tag, 2: code = "", index } of text.matchAll(BLOCK)) {
    if (!tag || DATA_BLOCK.test(tag)) continue;
    let before = blank(text.slice(end, index + tag.length));
    // The component itself is the default export. It takes the tag's place, if no code shares that line.
    if (lacksExport && code.startsWith("\n")) {
      before = before.slice(0, before.lastIndexOf("\n") + 1) + IMPLIED_EXPORT;
      lacksExport = false;
    }
    scripts += before + code;
    end = index + tag.length + code.length;
  }
  return scripts + blank(text.slice(end));
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

const OPENS_TYPE = /^\s*(export |declare )*(interface|type) [\w$]+/;
const COMMENT = /^\s*(\/\/|\/\*|\*)/;
const ENDS_TYPE = /([\w\])}'"`]|[^=]>|^\s*>)\s*(\/\/.*)?$/;

/**
 * In code without semicolons, the parser reads the `<T>` that opens a call signature as part of the type on the line
 * before, and may lose the rest of the file. A `;` in the indentation parts them.
 */
export function separateCallSignatures(text: string): string {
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
