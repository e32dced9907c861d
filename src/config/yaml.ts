// Parses the config file into entries that remember their line. Every scalar stays text, so that the file, flags and
// Action inputs are all read by the same rules.

import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { DiffhaloError } from "../errors.ts";
import { decodeBytes } from "./encoding.ts";
import { withoutCurlyQuotes } from "./values.ts";
import { whereYamlNestsTooDeep } from "./yaml-depth.ts";

export const MOST_CONFIG_BYTES = 64 * 1024;
const TOO_DEEP = "no option is nested this deep";

/** An option as it was written, before the schema has seen it. `place` says where, for messages. */
export type Entry = {
  name: string;
  place: string;
  value: string | string[] | { members: Entry[] } | { items: Entry[] };
};

export function readYamlEntries(bytes: Uint8Array, source: string): Entry[] {
  if (bytes.length > MOST_CONFIG_BYTES) refuse(source, `larger than ${MOST_CONFIG_BYTES / 1024} KiB`);
  // Text copied from a web page brings no-break spaces, which YAML takes for letters.
  const text = decodeBytes(bytes).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const tooDeep = whereYamlNestsTooDeep(text);
  if (tooDeep !== undefined) refuse(`${source}, line ${text.slice(0, tooDeep).split("\n").length}`, TOO_DEEP);

  const lineCounter = new LineCounter();
  const placeAt = (offset = 0) => `${source}, line ${lineCounter.linePos(offset).line}`;
  const placeOf = (node: unknown) => placeAt(isNode(node) ? node.range?.[0] : 0);
  const document = parseDocument(text, { schema: "failsafe", lineCounter, prettyErrors: false, uniqueKeys: false });
  for (const { code, message, pos } of [...document.errors, ...document.warnings]) {
    const cause = code === "MULTIPLE_DOCS" ? "a second document starts here" : message.slice(0, 120);
    refuse(placeAt(pos[0]), `not valid YAML: ${cause}`);
  }

  const follow = (node: unknown) => {
    if (!isAlias(node)) return node;
    const target = node.resolve(document);
    return target ?? refuse(placeOf(node), `YAML reads a leading * as an alias; write "*${node.source}" in quotes`);
  };
  const entriesOf = (map: unknown, depth: number): Entry[] => {
    if (!isMap(map)) refuse(placeOf(map), 'expected "key: value" lines, such as "budget: 8000"');
    if (depth > 2) refuse(placeOf(map), TOO_DEEP);
    return map.items.map(({ key, value }) => {
      const [name, node] = [textOf(key) ?? String(key), follow(value)];
      const items = isSeq(node) ? node.items : undefined;
      if (depth === 1 && name === "rules" && items?.every((item) => isMap(follow(item)))) {
        const groupOf = (item: unknown) => ({
          name,
          place: placeOf(item),
          value: { members: entriesOf(follow(item), 2) },
        });
        return { name, place: placeOf(key), value: { items: items.map(groupOf) } };
      }
      // A message is prose, and may be wrapped.
      const joined = name !== "message" && (items ?? [node]).find((each) => joinsLines(each, text));
      const remedy = 'start each item with "- ", all in one column';
      if (joined) refuse(placeOf(joined), `YAML joins the lines of ${name} into one value; ${remedy}`);
      const itemText = (item: unknown) =>
        textOf(follow(item)) ?? refuse(placeOf(item), `an item of ${name} must be text; put it in quotes`);
      const written = items?.map(itemText).filter(Boolean) ?? textOf(node) ?? { members: entriesOf(node, depth + 1) };
      return { name, place: placeOf(key), value: written };
    });
  };
  return textOf(document.contents) === "" ? [] : entriesOf(document.contents, 1);
}

/** YAML joins the lines of a list that lacks its dashes, or is indented unevenly, into one glob that matches nothing. */
function joinsLines(node: unknown, text: string): boolean {
  if (!isScalar(node) || !node.range || (node.type !== "PLAIN" && node.type !== "BLOCK_FOLDED")) return false;
  return /[^,\s] *\n/.test(text.slice(node.range[0], node.range[1]).replace(/^>.*/, "").trim());
}

/** Empty for no value; undefined for a collection. */
function textOf(node: unknown): string | undefined {
  if (!isScalar(node)) return node === null ? "" : undefined;
  const text = String(node.value ?? "").trim();
  return node.type === "PLAIN" && /^(~|null)$/i.test(text) ? "" : withoutCurlyQuotes(text);
}

function refuse(place: string, cause: string): never {
  throw new DiffhaloError("bad-config", `${place}: ${cause}`);
}
