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
