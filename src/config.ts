import * as z from "zod";
import { DiffhaloError } from "./errors.ts";

export const LEAST_BUDGET = 200;
export const CONFIG_PATH = ".github/diffhalo.yml";

const weight = (usual: number, what: string) => z.number().min(0).max(10).default(usual).describe(what);

const weightsSchema = z.strictObject({
  call: weight(1, "A function calls another."),
  reference: weight(0.8, "Code reads a variable, field or function."),
  modifies: weight(0.9, "Code assigns to a variable or field."),
  type: weight(0.6, "Code names a type."),
  inherits: weight(0.9, "A type extends or implements another."),
  overrides: weight(0.85, "A method overrides or implements another."),
  containment: weight(0.3, "A definition lies inside another."),
  import: weight(0.3, "A file imports a definition."),
  test: weight(0.6, "A test exercises a definition."),
  lexical: weight(0.2, "Two fragments share rare words."),
  reverse: weight(0.7, "Multiplies an edge's weight when it is walked backwards."),
});

/** Every option, with its default. Flags, Action inputs and the config file all pass through this schema. */
export const optionsSchema = z.strictObject({
  budget: z
    .int()
    .min(LEAST_BUDGET)
    .optional()
    .describe("Most tokens in the Markdown. Unset: 10,000, or 15,000 above 500 changed lines."),
  ignore: z.array(z.string().min(1)).default([]).describe("Globs of files that are never read or shown."),
  alpha: z.number().min(0).max(0.95).default(0.6).describe("PageRank damping: higher reaches further from the change."),
  tau: z.number().min(0).max(1).default(0.02).describe("Stopping threshold: higher stops earlier, 0 fills the budget."),
  phi: z.enum(["sqrt", "min"]).default("sqrt").describe("How a partial view counts: `sqrt` favours breadth."),
  redact: z.boolean().default(true).describe("Withhold secret files and mask credential-shaped strings."),
  weights: weightsSchema.prefault({}).describe("Weight of each kind of edge in the graph."),
});

export type Options = z.output<typeof optionsSchema>;
export type OptionsInput = z.input<typeof optionsSchema>;
export type EdgeKind = Exclude<keyof Options["weights"], "reverse">;

export function defaultBudget(changedLines: number): number {
  return changedLines > 500 ? 15_000 : 10_000;
}

/** Later layers win. */
export function resolveOptions(...layers: OptionsInput[]): Options {
  const parsed = optionsSchema.safeParse(Object.assign({}, ...layers));
  if (!parsed.success) throw new DiffhaloError("bad-option", z.prettifyError(parsed.error));
  return parsed.data;
}
