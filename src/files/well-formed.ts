// Whether a file of settings or markup, for which there is no grammar, is written as its format demands.

import { type ParseError, parseTree } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parseAllDocuments } from "yaml";
import { whereYamlNestsTooDeep } from "../config/yaml-depth.ts";

const FORMATS: [files: RegExp, isSound: (text: string) => boolean][] = [
  [/\.jsonc?$/, isJson],
  [/\.ya?ml$/, isYaml],
  [/\.toml$/, (text) => Boolean(parseToml(text))],
  [/\.(xml|xaml|xhtml|xsd|xslt?|svg|ui|qrc|plist|resx|\w+proj|props|targets)$/, tagsNest],
];
/** A comment or the like, a tag, or else a `<` that opens neither. */
const MARKUP =
  /<(?:!--[\s\S]*?-->|!\[CDATA\[[\s\S]*?\]\]>|[!?][^<>]*|(?<end>\/)?(?<tag>[^\s<>/]+)(?:\s+[^\s<>=]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*(?<empty>\/)?>)?/g;

/** True for a format that is not known. */
export function isWellFormed(path: string, text: string): boolean {
  try {
    return FORMATS.find(([files]) => files.test(path))?.[1](text) ?? true;
  } catch {
    return false;
  }
}

function isJson(text: string): boolean {
  const errors: ParseError[] = [];
  parseTree(text, errors);
  return errors.length === 0;
}

function isYaml(text: string): boolean {
  return (
    whereYamlNestsTooDeep(text) === undefined && parseAllDocuments(text).every(({ errors }) => errors.length === 0)
  );
}

function tagsNest(text: string): boolean {
  const open: string[] = [];
  for (const { 0: whole, groups: { end, tag, empty } = {} } of text.matchAll(MARKUP)) {
    if (whole === "<" || (end && open.pop() !== tag)) return false;
    if (tag && !end && !empty) open.push(tag);
  }
  return open.length === 0;
}
