import { DiffhaloError } from "../errors.ts";
import { describeUnknown, type Field, quoted } from "./fields.ts";
import { type OptionsInput, optionFields, optionsSchema } from "./options.ts";
import { readValue, splitList } from "./values.ts";
import { type Entry, readYamlEntries } from "./yaml.ts";

/** The options that a config file gives, and no defaults. `source` names the file in messages. */
export function parseConfig(bytes: Uint8Array, source: string): OptionsInput {
  return readGroup(readYamlEntries(bytes, source), optionFields(), [], "bad-config");
}

/** The options that flags or Action inputs give. `label` says how the user knows each one, such as "--budget". */
export function parseOptionTexts(
  texts: Record<string, string | undefined>,
  label: (name: string) => string,
): OptionsInput {
  const entries = Object.entries(texts)
    .map(([name, text = ""]): Entry => ({ name, place: label(name), kind: "text", value: text.trim() }))
    .filter(({ value }) => value !== "");
  return readGroup(entries, optionFields(), [], "bad-option");
}

type Failure = "bad-config" | "bad-option";

function readGroup(entries: Entry[], fields: Field[], parents: string[], failure: Failure): Record<string, unknown> {
  const group: Record<string, unknown> = {};
  for (const entry of entries) {
    const refusal = (cause: string) => new DiffhaloError(failure, `${entry.place}: ${cause}`);
    const field = fields.find(({ name }) => name === entry.name);
    if (!field) throw refusal(describeUnknown(entry.name, fields));
    if (entry.value === "") continue;

    const path = [...parents, field.name];
    // On a command line the later value wins; in a file a repeated key is a slip.
    if (failure === "bad-config" && field.name in group) throw refusal(`${path.join(".")} is given twice`);
    const members = field.kind === "group" ? membersOf(entry) : undefined;
    const value = members ? readGroup(members, field.members, path, failure) : leafOf(entry, field);
    if (!isValidAt(path, value)) {
      const badItem = field.kind === "list" && Array.isArray(value) && value.find((item) => !isValidAt(path, [item]));
      const text = badItem || (entry.kind === "text" && entry.value);
      const given = text ? quoted(text) : `a ${entry.kind}`;
      throw refusal(`${path.join(".")} must be ${field.accepts}, not ${given}`);
    }
    group[field.name] = value;
  }
  return group;
}

/** A group's members, written as a YAML map or as `call=1,type=0.5`. */
function membersOf(entry: Entry): Entry[] | undefined {
  if (entry.kind === "group") return entry.value;
  const members: Entry[] = [];
  for (const pair of entry.kind === "list" ? entry.value : splitList(entry.value)) {
    const [, name, value] = /^([^=:]+)[=:](.+)$/.exec(pair) ?? [];
    if (!name || !value) return undefined;
    members.push({ name: name.trim(), place: entry.place, kind: "text", value: value.trim() });
  }
  return members;
}

function leafOf(entry: Entry, field: Field): unknown {
  if (entry.kind === "group") return {};
  return entry.kind === "text" ? readValue(entry.value, field) : entry.value;
}

function isValidAt(path: string[], value: unknown): boolean {
  return optionsSchema.safeParse(path.reduceRight((inner, name) => ({ [name]: inner }), value)).success;
}
