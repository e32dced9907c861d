// Describes each option of the schema as plain data, from which flags, error messages and the reference are made.

import leven from "leven";
import type * as z from "zod";

type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface Field {
  name: string;
  kind: "integer" | "number" | "boolean" | "choice" | "text" | "list" | "group" | "groups";
  description: string;
  default: unknown;
  /** What a valid value is, in words: "a number from 0 to 1". */
  accepts: string;
  choices: string[];
  members: Field[];
}

export function fieldsOf({ properties = {} }: JsonSchema): Field[] {
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, property]) => ({
    name,
    description: property.description ?? "",
    default: property.default,
    choices: property.enum?.map(String) ?? [],
    members: fieldsOf((property.items as JsonSchema | undefined) ?? property),
    ...shapeOf(property),
  }));
}

function shapeOf({ type, enum: choices, items = {}, minimum, maximum }: JsonSchema): Pick<Field, "kind" | "accepts"> {
  if (choices) return { kind: "choice", accepts: choices.join(" or ") };
  if (type === "boolean") return { kind: type, accepts: "true or false" };
  if (type === "object") return { kind: "group", accepts: "pairs of a name and a value" };
  if (type === "array") {
    const { enum: kinds, maxLength, properties } = items as JsonSchema;
    if (properties) return { kind: "groups", accepts: `a list of items with ${Object.keys(properties).join(", ")}` };
    return { kind: "list", accepts: `a list of ${kinds?.join(", ") ?? `items up to ${maxLength} characters long`}` };
  }
  if (type !== "integer" && type !== "number") return { kind: "text", accepts: "text" };
  const hasMaximum = maximum !== undefined && maximum < Number.MAX_SAFE_INTEGER;
  const bounds = hasMaximum ? `from ${minimum} to ${maximum}` : `of at least ${minimum}`;
  return { kind: type, accepts: `${type === "integer" ? "a whole number" : "a number"} ${bounds}` };
}

/** Says that `name` is none of `fields`, and which one was probably meant. */
export function describeUnknown(name: string, fields: readonly Field[]): string {
  const distance = (field: Field) => leven(name.toLowerCase(), field.name.toLowerCase());
  const nearest = fields.toSorted((a, b) => distance(a) - distance(b))[0];
  const owner = fields.find((field) => field.members.some((member) => member.name === name));
  const unknown = `unknown key ${quoted(name)}`;
  if (owner) return `${unknown} (did you mean it under "${owner.name}"?)`;
  if (nearest && distance(nearest) <= Math.max(2, name.length / 3))
    return `${unknown} (did you mean "${nearest.name}"?)`;
  return `${unknown} (known: ${fields.map((field) => field.name).join(", ")})`;
}

/** A user's value, short enough for a one-line message. */
export function quoted(value: unknown): string {
  const text = typeof value === "string" || typeof value === "object" ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text;
}
