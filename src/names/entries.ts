// A JSON, YAML, TOML or XML file as one list of entries, each with the lines on which it is written.

import { type Node as JsonNode, parseTree } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { isMap, isScalar, parseDocument } from "yaml";
import { whereYamlNestsTooDeep } from "../config/yaml-depth.ts";
import { XML_MANIFEST, xmlParser } from "../files/xml-parser.ts";
import type { Text } from "./text.ts";

const DEEPEST = 100;
/** Of a TOML line: a table's heading, or the key before its `=`. */
const TOML_START = /^\s*(?:\[+(?<table>[^\]]+)\]+\s*(?:#|$)|(?<key>(?:[\w. -]|"[^"]*"|'[^']*')+)=)/;

/** A key and what it holds; an XML element or attribute; or an item of a TOML list, whose key is empty. */
export interface Entry {
  key: string;
  /** Empty unless it holds text. */
  value: string;
  children: Entry[];
  line: number;
  lastLine: number;
}

const PARSERS: [RegExp, (text: Text) => Entry[]][] = [
  [/\.json$/, (text) => jsonEntries(parseTree(text.whole), text)],
  [/\.yaml$/, readYaml],
  [/(\.toml|Pipfile)$/, readToml],
  [XML_MANIFEST, readXml],
];

const parsed = new WeakMap<Text, Entry[] | undefined>();

/** Those at the top of the file. Undefined if it is too broken to tell. */
export function entriesOf(text: Text): Entry[] | undefined {
  if (parsed.has(text)) return parsed.get(text);
  try {
    parsed.set(text, PARSERS.find(([files]) => files.test(text.path))?.[1](text) ?? []);
  } catch {
    parsed.set(text, undefined);
  }
  return parsed.get(text);
}

/** The entries whose keys from the top, each with a `/` before it, match. */
export function entriesAt(text: Text, keys: RegExp): Entry[] {
  const among = (entries: Entry[], above: string, depth: number): Entry[] =>
    entries.flatMap((entry) => {
      const path = `${above}/${entry.key.replaceAll("/", "_")}`;
      return keys.test(path) ? entry : depth < DEEPEST ? among(entry.children, path, depth + 1) : [];
    });
  return among(entriesOf(text) ?? [], "", 0);
}

function linesOf(text: Text, start = 0, end = start + 1) {
  return { line: text.lineAt(start), lastLine: text.lineAt(end - 1) };
}

function jsonEntries(node: JsonNode | undefined, text: Text): Entry[] {
  if (node?.type !== "object") return [];
  return (node.children ?? []).map(({ children: [key, value] = [], offset, length }) => ({
    key: key?.value ?? "",
    value: value?.type === "string" ? value.value : "",
    children: jsonEntries(value, text),
    ...linesOf(text, offset, offset + length),
  }));
}

function readYaml(text: Text): Entry[] {
  if (whereYamlNestsTooDeep(text.whole) !== undefined) throw new RangeError("it nests too deep");
  const entriesIn = (node: unknown): Entry[] =>
    (isMap(node) ? node.items : []).flatMap(({ key, value }) => {
      if (!isScalar(key)) return [];
      const end = isMap(value) || isScalar(value) ? value.range?.[1] : undefined;
      const written = { key: String(key.value), value: isScalar(value) ? String(value.value) : "" };
      return { ...written, children: entriesIn(value), ...linesOf(text, key.range?.[0], end) };
    });
  return entriesIn(parseDocument(text.whole, { schema: "failsafe", uniqueKeys: false }).contents);
}

function readToml(text: Text): Entry[] {
  const places = tomlPlaces(text);
  const entriesIn = (holder: unknown, above: string, from: number): Entry[] => {
    if (typeof holder !== "object" || !holder) return [];
    return Object.entries(holder).map(([key, held]) => {
      const value = typeof held === "string" ? held : "";
      const isItem = Array.isArray(holder);
      if (isItem) while (from < text.lines.length && !startsString(text.line(from), value)) from++;
      const path = `${above}/${key}`;
      const place = places.get(path) ?? { line: from, lastLine: from };
      return { key: isItem ? "" : key, value, children: entriesIn(held, path, place.line), ...place };
    });
  };
  return entriesIn(parseToml(text.whole, { maxDepth: DEEPEST, integersAsBigInt: true }), "", 1);
}

/** Only the start is compared, since the rest may be written with escapes. */
function startsString(line: string, value: string): boolean {
  const start = /^[ -!#-[\]-~]*/.exec(value)?.[0];
  return !start || line.includes(`"${start}`) || line.includes(`'${start}`);
}

/** The parser keeps no positions. This gives them for each key that starts a line, and the tables above it. */
function tomlPlaces(text: Text): Map<string, { line: number; lastLine: number }> {
  const places = new Map<string, { line: number; lastLine: number }>();
  const partsOf = (dotted = "") => (dotted.match(/"[^"]*"|'[^']*'|[\w-]+/g) ?? []).slice(0, DEEPEST);
  let heading: string | undefined;
  for (const [index, written] of text.lines.entries()) {
    const { table, key } = TOML_START.exec(written)?.groups ?? {};
    if (!table && !key) continue;
    heading = table ?? heading;
    let path = "";
    for (const part of [...partsOf(heading), ...partsOf(key)]) {
      path += `/${part.replace(/^["']|["']$/g, "")}`;
      places.set(path, { line: places.get(path)?.line ?? index + 1, lastLine: index + 1 });
    }
  }
  return places;
}

type XmlNode = Record<string, XmlNode[]> & { ":@"?: Record<string, string>; "#text"?: string };

function readXml(text: Text): Entry[] {
  const XMLParser = xmlParser();
  const place = XMLParser.getMetaDataSymbol() as symbol;
  const entriesIn = (nodes: XmlNode[]): Entry[] =>
    nodes.flatMap((node) => {
      const [key = "", inner] = Object.entries(node)[0] ?? [];
      if (!Array.isArray(inner)) return [];
      const { startIndex, endIndex } = Reflect.get(node, place) ?? {};
      const lines = linesOf(text, startIndex, endIndex);
      const attributes = Object.entries(node[":@"] ?? {}).map(([key, value]) => ({
        key,
        value,
        children: [],
        ...lines,
      }));
      return { key, value: inner[0]?.["#text"] ?? "", children: [...attributes, ...entriesIn(inner)], ...lines };
    });
  const asWritten = { parseTagValue: false, processEntities: false, ignoreAttributes: false, attributeNamePrefix: "" };
  return entriesIn(new XMLParser({ ...asWritten, preserveOrder: true, captureMetaData: true }).parse(text.whole));
}
