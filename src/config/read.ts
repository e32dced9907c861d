// Checks the options that a config file, flags or Action inputs give against the schema, and says where a bad one is.

import { DiffhaloError, type FailureCode } from "../errors.ts";
import { describeUnknown, type Field, quoted } from "./fields.ts";
import { CONFIG_PATHS, type OptionsInput, optionFields, optionsSchema, ruleSchema } from "./options.ts";
import { readValue, splitList } from "./values.ts";
import { type Entry, readYamlEntries } from "./yaml.ts";

const RULE_FORM = 'Write each rule as "- if: GLOB", with "then: GLOB" and any "message: TEXT" under the "if"';

export interface StoredConfig {
  /** The file that was read, if any. */
  source?: string;
  options: OptionsInput;
  warnings: string[];
}

/** A repository's config, under either ending. `where` follows the file's name in messages. */
export async function chooseConfig(
  read: (path: string) => Promise<Uint8Array | undefined>,
  where = "",
): Promise<StoredConfig> {
  const files = await Promise.all(CONFIG_PATHS.map(async (path) => ({ path, bytes: await read(path) })));
  const [first, ...others] = files.filter(({ bytes }) => bytes);
  if (!first?.bytes) return { options: {}, warnings: [] };
  const source = first.path + where;
  const warnings = others.map(({ path }) => `${path}${where} is not read, since ${first.path} exists too. Keep one.`);
  return { source, options: parseConfig(first.bytes, source), warnings };
}

/** The options that a config file gives, and no defaults. `source` names the file in messages. */
export function parseConfig(bytes: Uint8Array, source: string): OptionsInput {
  return readGroup(readYamlEntries(bytes, source), optionFields(), [], "bad-config");
}

/** The options that flags or Action inputs give. `label` says how the user knows each one, such as "--budget". */
export function parseOptionTexts(
  texts: Partial<Record<string, string>>,
  label: (name: string) => string,
): OptionsInput {
  const entries = Object.entries(texts).map(([name, text = ""]) => ({ name, place: label(name), value: text.trim() }));
  const given = entries.filter(({ value }) => value !== "");
  return readGroup(given, optionFields(), [], "bad-option");
}

function readGroup(entries: Entry[], fields: Field[], parents: string[], failure: FailureCode): OptionsInput {
  const group: Record<string, unknown> = {};
  for (const { name, place, value: written } of entries) {
    const refusal = (cause: string) => new DiffhaloError(failure, `${place}: ${cause}`);
    const field = fields.find((known) => known.name === name);
    if (!field) throw refusal(describeUnknown(name, fields));
    if (written === "") continue;

    const path = [...parents, name];
    // On a command line the later value wins; in a file a repeated key is a mistake.
    if (failure === "bad-config" && name in group) throw refusal(`${path.join(".")} is given twice`);
    if (field.kind === "groups") {
      if (typeof written === "string" || !("items" in written)) throw refusal(`${name} must be a list. ${RULE_FORM}`);
      group[name] = written.items.map((item) => readRule(item, field.members));
      continue;
    }
    const isText = typeof written === "string";
    const members = field.kind === "group" && membersOf(written, place);
    const leaf = isText ? readValue(written, field) : written;
    const value = members ? readGroup(members, field.members, path, failure) : leaf;
    const isValid = (candidate: unknown) =>
      optionsSchema.safeParse(path.reduceRight((inner, key) => ({ [key]: inner }), candidate)).success;
    if (!isValid(value)) {
      const badItem = field.kind === "list" && Array.isArray(value) && value.find((item) => !isValid([item]));
      const given = badItem || isText ? quoted(badItem || written) : Array.isArray(written) ? "a list" : "a group";
      throw refusal(`${path.join(".")} must be ${field.accepts}, not ${given}`);
    }
    group[name] = value;
  }
  return group;
}

function readRule({ place, value }: Entry, fields: Field[]): unknown {
  const refusal = (where: string, cause: string) => new DiffhaloError("bad-config", `${where}: ${cause}`);
  const rule: Record<string, unknown> = {};
  for (const { name, place: at, value: written } of membersOf(value, place) ?? []) {
    const field = fields.find((known) => known.name === name);
    if (!field) throw refusal(at, describeUnknown(name, fields));
    if (name in rule) throw refusal(at, `${name} is given twice in one rule. ${RULE_FORM}`);
    rule[name] = typeof written === "string" ? readValue(written, field) : written;
  }
  const bad = ruleSchema.safeParse(rule).error?.issues[0]?.path[0];
  if (bad) throw refusal(place, `this rule has no valid "${String(bad)}". ${RULE_FORM}`);
  return rule;
}

/** A group's members, written as a YAML map or as `call=1,type=0.5`. */
function membersOf(written: Entry["value"], place: string): Entry[] | undefined {
  const pairs = typeof written === "string" ? splitList(written) : written;
  if (!Array.isArray(pairs)) return "members" in pairs ? pairs.members : undefined;
  const matches = pairs.map((pair) => /^([^=:]+)[=:](.+)$/.exec(pair));
  if (!matches.every((match) => match !== null)) return undefined;
  return matches.map(([, name = "", value = ""]) => ({ name: name.trim(), place, value: value.trim() }));
}
