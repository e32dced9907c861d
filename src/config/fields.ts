import leven from "leven";
import * as z from "zod";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** One option as plain data, from which flags, messages and the reference are made. */
export interface Field {
  name: string;
  kind: "integer" | "number" | "boolean" | "choice" | "text" | "list" | "group";
  description: string;
  default: unknown;
  /** What a valid value is, in words: "a number from 0 to 1". */
  accepts: string;
  choices: string[];
  members: Field[];
}

export function fieldsOf(schema: z.ZodObject): Field[] {
  return membersOf(z.toJSONSchema(schema, { io: "input" }));
}

function membersOf({ properties = {} }: JsonSchema): Field[] {
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, property]) => ({
    name,
    description: property.description ?? "",
    default: property.default,
    choices: property.enum?.map(String) ?? [],
    members: membersOf(property),
    ...shapeOf(property),
  }));
}

function shapeOf(property: JsonSchema): Pick<Field, "kind" | "accepts"> {
  if (property.enum) return { kind: "choice", accepts: property.enum.join(" or ") };
  switch (property.type) {
    case "integer":
      return { kind: "integer", accepts: `a whole number${boundsOf(property)}` };
    case "number":
      return { kind: "number", accepts: `a number${boundsOf(property)}` };
    case "boolean":
      return { kind: "boolean", accepts: "true or false" };
    case "array":
      return { kind: "list", accepts: `a list${itemsOf(property)}` };
    case "object":
      return { kind: "group", accepts: "pairs of a name and a value" };
    default:
      return { kind: "text", accepts: "text" };
  }
}

function itemsOf({ items = {} }: JsonSchema): string {
  const { enum: kinds, maxLength } = items as JsonSchema;
  if (kinds) return ` of ${kinds.join(", ")}`;
  return maxLength ? ` of items up to ${maxLength} characters long` : "";
}

function boundsOf({ minimum, maximum = Number.MAX_SAFE_INTEGER }: JsonSchema): string {
  if (minimum === undefined) return "";
  return maximum < Number.MAX_SAFE_INTEGER ? ` from ${minimum} to ${maximum}` : ` of at least ${minimum}`;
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
