import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { DiffhaloError } from "../errors.ts";
import { decodeBytes } from "./encoding.ts";
import { withoutCurlyQuotes } from "./values.ts";
import { whereYamlNestsTooDeep } from "./yaml-depth.ts";

export const MOST_CONFIG_BYTES = 64 * 1024;

/** An option as it was written, before the schema has seen it. */
export type Entry = {
  name: string;
  /** Where it was written, for messages. */
  place: string;
} & ({ kind: "text"; value: string } | { kind: "list"; value: string[] } | { kind: "group"; value: Entry[] });

interface ConfigFile {
  document: Document;
  text: string;
  placeOf(node: unknown): string;
}

const DEEPEST_GROUP = 2;
const TOO_DEEP = "no option is nested this deep";

/** A config file's entries, with every scalar left as text so that flags and files are read alike. */
export function readYamlEntries(bytes: Uint8Array, source: string): Entry[] {
  if (bytes.length > MOST_CONFIG_BYTES) throw badConfig(source, `larger than ${MOST_CONFIG_BYTES / 1024} KiB`);
  const lineCounter = new LineCounter();
  const placeAt = (offset: number) => `${source}, line ${lineCounter.linePos(offset).line}`;
  // Text copied from a web page brings no-break spaces, which YAML takes for letters.
  const text = decodeBytes(bytes).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const tooDeep = whereYamlNestsTooDeep(text);
  if (tooDeep !== undefined) throw badConfig(`${source}, line ${text.slice(0, tooDeep).split("\n").length}`, TOO_DEEP);
  const document = parseDocument(text, {
    schema: "failsafe",
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
  });
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const cause = problem.code === "MULTIPLE_DOCS" ? "a second document starts here" : problem.message.slice(0, 120);
    throw badConfig(placeAt(problem.pos[0]), `not valid YAML: ${cause}`);
  }
  const file: ConfigFile = { document, text, placeOf: (node) => placeAt((isNode(node) && node.range?.[0]) || 0) };
  if (textOf(document.contents) === "") return [];
  return entriesOf(document.contents, file, 1);
}

function entriesOf(map: unknown, file: ConfigFile, depth: number): Entry[] {
  if (!isMap(map)) throw badConfig(file.placeOf(map), 'expected "key: value" lines, such as "budget: 8000"');
  if (depth > DEEPEST_GROUP) throw badConfig(file.placeOf(map), TOO_DEEP);
  return map.items.map((pair): Entry => {
    const named = { name: textOf(pair.key) ?? String(pair.key), place: file.placeOf(pair.key) };
    const value = resolved(pair.value, file);
    refuseJoinedLines(value, named.name, file);
    const text = textOf(value);
    if (text !== undefined) return { ...named, kind: "text", value: text };
    if (!isSeq(value)) return { ...named, kind: "group", value: entriesOf(value, file, depth + 1) };
    return { ...named, kind: "list", value: value.items.map((item) => itemOf(item, named.name, file)).filter(Boolean) };
  });
}

function itemOf(item: unknown, name: string, file: ConfigFile): string {
  refuseJoinedLines(item, name, file);
  const text = textOf(resolved(item, file));
  if (text === undefined) throw badConfig(file.placeOf(item), `an item of ${name} must be text; put it in quotes`);
  return text;
}

/** YAML joins the lines of a list that lacks its dashes, or is indented unevenly, into one glob that matches nothing. */
function refuseJoinedLines(node: unknown, name: string, file: ConfigFile): void {
  if (!isScalar(node) || !node.range || (node.type !== "PLAIN" && node.type !== "BLOCK_FOLDED")) return;
  const lines = file.text.slice(node.range[0], node.range[1]).replace(/^>.*/, "").trim();
  if (/[^,\s] *\n/.test(lines))
    throw badConfig(
      file.placeOf(node),
      `YAML joins the lines of ${name} into one value; start each item with "- ", all in one column`,
    );
}

function resolved(node: unknown, file: ConfigFile): unknown {
  if (!isAlias(node)) return node;
  const target = node.resolve(file.document);
  if (!target)
    throw badConfig(file.placeOf(node), `YAML reads a leading * as an alias; write "*${node.source}" in quotes`);
  return target;
}

/** Empty for no value; undefined for a collection. */
function textOf(node: unknown): string | undefined {
  if (node === null) return "";
  if (!isScalar(node)) return undefined;
  const text = String(node.value ?? "").trim();
  return node.type === "PLAIN" && /^(~|null)$/i.test(text) ? "" : withoutCurlyQuotes(text);
}

function badConfig(place: string, cause: string): DiffhaloError {
  return new DiffhaloError("bad-config", `${place}: ${cause}`);
}
