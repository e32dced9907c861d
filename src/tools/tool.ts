// What a read-only tool is, and how the arguments that a model writes for one are read.

import * as z from "zod";
import { isPlainObject } from "../collections.ts";
import { DiffhaloError } from "../errors.ts";
import { clip } from "../text/wording.ts";

export interface Tool<Answer = string> {
  name: string;
  /** For a person. */
  title?: string;
  description: string;
  /** The JSON Schema of the arguments. */
  inputSchema: { type: "object"; [keyword: string]: unknown };
  /** Rejects with a `DiffhaloError` for bad arguments. */
  call(args: unknown): Promise<Answer>;
}

const MAX_NAMES_LENGTH = 200;

export function defineTool<Shape extends z.ZodRawShape, Answer>(
  { shape, ...listed }: Pick<Tool, "name" | "title" | "description"> & { shape: Shape },
  answer: (args: z.output<z.ZodObject<Shape>>) => Promise<Answer>,
): Tool<Answer> {
  const parameters = z.object(shape);
  return {
    ...listed,
    inputSchema: inputSchemaOf(parameters),
    call: async (args) => answer(readArguments(parameters, args)),
  };
}

/** Lengths are checked but not published: llama.cpp turns a schema into a grammar, and some versions refuse long ones. */
function inputSchemaOf(parameters: z.ZodObject): Tool["inputSchema"] {
  const schema = z.toJSONSchema(parameters, {
    io: "input",
    target: "draft-7",
    override: ({ jsonSchema }) => {
      delete jsonSchema.maxLength;
    },
  });
  return { ...schema, type: "object" };
}

/** Models write null for what they leave out, and put numbers and booleans in quotes. */
function readArguments<Schema extends z.ZodObject>(parameters: Schema, args: unknown): z.output<Schema> {
  const unknown = unknownArguments(parameters, args);
  if (unknown) throw badArguments(parameters, unknown);
  const given = Object.entries(parameters.shape).flatMap(([name, schema]) => {
    const value = isPlainObject(args) ? args[name] : undefined;
    const isQuoted = typeof value === "string" && /^(-?[1-9]\d*|0|true|false)$/.test(value);
    return value === null ? [] : [[name, isQuoted && !z.safeParse(schema, value).success ? JSON.parse(value) : value]];
  });
  const read = parameters.safeParse(isPlainObject(args) ? Object.fromEntries(given) : (args ?? {}));
  if (read.success) return read.data;
  const causes = read.error.issues.map(({ path, message }) => `${path.join(".") || "arguments"}: ${message}`);
  throw badArguments(parameters, causes.join("; "));
}

/** Says which arguments the tool does not have, if there are any. */
function unknownArguments({ shape }: z.ZodObject, args: unknown): string | undefined {
  const names = Object.keys(isPlainObject(args) ? args : {}).filter((name) => !Object.hasOwn(shape, name));
  if (names.length === 0) return undefined;
  return `unknown argument ${clip(names.map((name) => JSON.stringify(name)).join(", "), MAX_NAMES_LENGTH)}`;
}

function badArguments({ shape }: z.ZodObject, cause: string): DiffhaloError {
  return new DiffhaloError("bad-arguments", cause, { remedy: `The arguments are ${Object.keys(shape).join(", ")}.` });
}
