// Masks the values that only the lines round them show to be secret: the data of a Kubernetes Secret, a block of text
// under a secret's name, and the `value` beside such a `name`. It goes by indentation and not by a parser, so that it
// also reads JSON, templates, and YAML inside other files.

import { isReference, MASK } from "./credential-looks.ts";
import type { Writing } from "./credential-places.ts";
import { isSecretName, isSecretOf } from "./secret-names.ts";

/** A line, and those indented under it. */
interface Entry {
  index: number;
  /** Where its key starts, after any list's dash. */
  column: number;
  /** Empty if the line has none. */
  key: string;
  /** Where its value starts. */
  from: number;
  /** The index of the line that starts its mapping. */
  mapping: number;
  parent?: Entry;
}

const SECRET_KIND = /\bkind\\?["']?: *\\?["']?Secret\b/;
/** A text with none of these has nothing to mask here. */
const SIGN = new RegExp(`${SECRET_KIND.source}|: +[|>]|\\b(?:[vV]alue|default)["']? *[:=]|(?:"""|'''|\`)\\s*$`);

const ENTRY = /^(\s*)((?:- +){0,9})(?:(?:variable +)?(["']?)([\w./-]{1,253})\3(?::(?=[\s"{]|$)| *=| (?=\{))\s*)?/;
/** Blank, or a template's directive. */
const IGNORED = /^\s*(?:\{[{%].*[%}]\}\s*)?$/;
const END_OF_DOCUMENT = /^\s*(?:---|```)/;
const OPENS_BLOCK = /^(?:[&!]\S* +)?[|>][\d+-]{0,2}(?: +#.*)?$/;
const OPENS_STRING = /^[rb]?("""|'''|`)$/;
/** A value, less its anchor or tag, its quotes, and any comma or comment after it. */
const SCALAR = /^(?:[&!]\S* +)?(?:"((?:\\.|[^"\\])*)"?|'((?:''|[^'])*)'?|([^\s#*{[](?:(?! #).)*))/d;
/** A Secret's data in braces, and each value in it. */
const DATA_IN_BRACES = /\b(?:data|stringData)["']?: *\{(?!\{)(?:"(?:\\.|[^"\\])*"|[^}"])*/g;
const VALUE_IN_BRACES = /(?<=[\w"']: {0,9})(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s,{"'][^,]*(?<! ))/g;

export function maskSecretBlocks(lines: readonly string[], writing: Writing): readonly string[] {
  if (!lines.some((line) => SIGN.test(line))) return lines;
  const isCode = writing === "code";
  const masked = [...lines];
  const textOf = ({ index, from }: Entry) => (lines[index] ?? "").slice(from).trimEnd();
  const scalarOf = (entry: Entry) => SCALAR.exec(textOf(entry))?.slice(1).find(Boolean) ?? "";
  const maskValue = (entry: Entry) => {
    const [, double, single, bare] = SCALAR.exec(textOf(entry))?.indices ?? [];
    const [start, end] = double ?? single ?? bare ?? [0, 0];
    const [line = "", value] = [lines[entry.index], scalarOf(entry)];
    if (!value || isReference(value) || OPENS_BLOCK.test(value) || (bare && isCode && /[,(]$/.test(value))) return;
    masked[entry.index] = line.slice(0, entry.from + start) + MASK + line.slice(entry.from + end);
  };
  const maskLine = (index: number) => {
    const line = lines[index] ?? "";
    if (!isReference(line.trim())) masked[index] = line.replace(/\S.*/s, MASK);
  };

  const entries = entriesOf(lines);
  const secrets = new Set(
    entries.filter((one) => one.key === "kind" && scalarOf(one) === "Secret").map(({ mapping }) => mapping),
  );
  const named = entries.filter((one) => /^(?:name|key)$/i.test(one.key) && isSecretName(scalarOf(one)));
  const labels = new Map(named.map((one) => [one.mapping, one]));
  const isData = (entry?: Entry) => entry && /^(?:data|stringData)$/.test(entry.key) && secrets.has(entry.mapping);
  /** Entries whose deeper lines are all part of a secret value. */
  const blocks = new Set<Entry | undefined>();
  for (const entry of entries) {
    const { index, key, parent } = entry;
    const label = labels.get(entry.mapping);
    const name = /^(?:value|default)$/i.test(key) ? (label ? scalarOf(label) : (parent?.key ?? "")) : key;
    const isNamed = writing !== "translations" && isSecretName(name);
    const [, quote] = (isNamed && OPENS_STRING.exec(textOf(entry))) || [];
    if (blocks.has(parent)) {
      blocks.add(entry);
      maskLine(index);
    } else if (isData(parent) && key) {
      blocks.add(entry);
      maskValue(entry);
    } else if (quote) {
      const end = lines.findIndex((line, at) => at > index && line.includes(quote));
      for (let at = index + 1; at < end; at++) maskLine(at);
      if (end > 0)
        masked[end] = (lines[end] ?? "").replace(new RegExp(`^(\\s*)(?!${quote})\\S.*?(?=${quote})`), `$1${MASK}`);
    } else if (isNamed && OPENS_BLOCK.test(textOf(entry))) {
      if (isSecretOf(name, lines[index + 1]?.trim() ?? "")) blocks.add(entry);
    } else if (isNamed && name !== key && isSecretOf(name, scalarOf(entry))) {
      // Where the name needs no quotes, neither does a literal.
      const isQuoted = (one?: Entry) => one && /^["']/.test(textOf(one));
      if (!isCode || isQuoted(entry) || (label && !isQuoted(label))) maskValue(entry);
    } else if (isData(entry) || SECRET_KIND.test(lines[index] ?? "")) masked[index] = maskBraces(lines[index] ?? "");
  }
  return masked;
}

function maskBraces(line: string): string {
  return line.replace(DATA_IN_BRACES, (data) =>
    data.replace(VALUE_IN_BRACES, (value) => {
      const quote = /^["']?/.exec(value)?.[0];
      return isReference(value.replace(/^["']|["']$/g, "")) ? value : quote + MASK + quote;
    }),
  );
}

function entriesOf(lines: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  let last: Entry | undefined;
  for (const [index, line] of lines.entries()) {
    if (IGNORED.test(line)) continue;
    const [lead = "", indent = "", dashes = "", , key = ""] = ENTRY.exec(line) ?? [];
    const column = indent.length + dashes.length;
    let [parent, sibling] = [last, undefined as Entry | undefined];
    for (; parent && parent.column >= column; parent = parent.parent) if (parent.column === column) sibling = parent;
    // A dash starts a new mapping, and so does a new document.
    const mapping = sibling && !dashes && !END_OF_DOCUMENT.test(line) ? sibling.mapping : index;
    const entry = { index, column, key, from: lead.length, mapping, parent };
    entries.push(entry);
    // A comment may stand at any depth, and ends nothing.
    if (!/^\s*#/.test(line)) last = entry;
  }
  return entries;
}
