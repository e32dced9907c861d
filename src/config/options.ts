// Every option, with its default. Flags, Action inputs and the config file all pass through this schema.

import * as z from "zod";
import { isPlainObject } from "../collections.ts";
import { DiffhaloError } from "../errors.ts";
import { describeUnknown, type Field, fieldsOf, quoted } from "./fields.ts";
import { MAX_GLOB_LENGTH } from "./values.ts";

export const LEAST_BUDGET = 200;
export const CONFIG_PATH = ".github/diffhalo.yml";
/** GitHub takes either ending for its own files. The first that exists is read. */
export const CONFIG_PATHS = [CONFIG_PATH, ".github/diffhalo.yaml"];

export const FINDING_KINDS = [
  "dangling-reference",
  "stale-caller",
  "missing-implementation",
  "stale-mention",
  "usual-companion",
  "team-rule",
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** In `fail-on`, beside the kinds of finding: some source could not be checked for them. */
export const UNCHECKED = "unchecked";

export function isFindingKind(kind: string): kind is FindingKind {
  return FINDING_KINDS.includes(kind as FindingKind);
}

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
  config: weight(0.7, "Code names a configuration key, or shares a rare string."),
  documents: weight(0.4, "A section of the docs names a definition."),
  "co-change": weight(0.3, "Two files often change together."),
  lexical: weight(0.2, "Two fragments share rare words."),
  reverse: weight(0.7, "Multiplies an edge's weight when it is walked backwards."),
});

const globs = z.array(z.string().min(1).max(MAX_GLOB_LENGTH));

// biome-ignore lint/suspicious/noThenProperty: it holds no function, so no promise is taken for it
export const ruleSchema = z.strictObject({ if: globs.min(1), then: globs.min(1), message: z.string().optional() });

export const optionsSchema = z.strictObject({
  budget: z
    .int()
    .min(LEAST_BUDGET)
    .optional()
    .describe("Most tokens in the Markdown. Unset: 10,000, or 15,000 above 500 changed lines."),
  ignore: globs.default([]).describe("Globs of files that are never read or shown."),
  focus: globs.default([]).describe("Paths, globs or symbols to favour over the rest."),
  history: z
    .int()
    .min(0)
    .max(10_000)
    .default(1000)
    .describe("How many commits before the base to learn from; 0 for none."),
  alpha: z.number().min(0).max(0.95).default(0.6).describe("PageRank damping: higher reaches further from the change."),
  tau: z
    .number()
    .min(0)
    .max(1)
    .default(0.02)
    .describe("The least chance of being needed that pays for 50 tokens: higher says less, and 0 fills the budget."),
  phi: z.enum(["sqrt", "min"]).default("sqrt").describe("How a partial view counts: `sqrt` favours breadth."),
  strategy: z
    .enum(["auto", "grep", "bm25", "tfidf", "repo-map", "graph"])
    .default("auto")
    .describe("For a task: one way of ranking, or `auto` for the fitted blend."),
  closure: z.boolean().default(false).describe("For a task: also show the definitions that the best passages use."),
  depth: z.int().min(0).max(3).default(0).describe("For a task: rounds of expansion; 0 adapts them to the text."),
  success: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe("For a task: past recall, as `calibrate` measured it. It counts towards confidence."),
  redact: z.boolean().default(true).describe("Withhold secret files and mask credential-shaped strings."),
  weights: weightsSchema.prefault({}).describe("Weight of each kind of edge in the graph."),
  rules: z.array(ruleSchema).default([]).describe("Files that must change together. It has no flag or Action input."),
  "fail-on": z
    .array(z.enum([...FINDING_KINDS, UNCHECKED]))
    .default([])
    .describe(
      "Kinds of finding that make the run fail, as does a check for them that cannot finish. " +
        "`unchecked` adds new syntax errors and names that a tool probably generates.",
    ),
  "comment-on": z
    .enum(["changes", "leads"])
    .default("leads")
    .describe(
      "`leads` opens a short comment, and only for a lead. `changes` posts the full report on each change that reaches other code.",
    ),
  drafts: z.boolean().default(true).describe("Comment on draft pull requests too."),
  "skip-label": z
    .string()
    .default("no-diffhalo")
    .describe("Say nothing on a pull request that has this label. `fail-on` still applies."),
});

/** Options that a diff does not use, and so are no inputs of the Action. */
export const TASK_OPTIONS = ["strategy", "closure", "depth", "success"];

/** Options that only decide whether an event is acted on, and so have no flag. */
export const EVENT_OPTIONS = ["comment-on", "drafts", "skip-label"];

/** Options that do not fit on a line, and so have neither a flag nor an input. */
export const FILE_OPTIONS = ["rules"];

export type Options = z.output<typeof optionsSchema>;
export type OptionsInput = z.input<typeof optionsSchema>;
export type EdgeKind = Exclude<keyof Options["weights"], "reverse">;

export function defaultBudget(changedLines: number): number {
  return changedLines > 500 ? 15_000 : 10_000;
}

let fields: Field[] | undefined;

export function optionFields(): Field[] {
  fields ??= fieldsOf(z.toJSONSchema(optionsSchema, { io: "input" }));
  return fields;
}

/** Later layers win: `weights` key by key, any other option as a whole. An undefined value is not given. */
export function overlayOptions(...layers: OptionsInput[]): OptionsInput {
  return layers.reduce<unknown>(overlay, {}) as OptionsInput;
}

/** The layers laid over the defaults, and checked. */
export function resolveOptions(...layers: OptionsInput[]): Options {
  const parsed = optionsSchema.safeParse(overlayOptions(...layers), { reportInput: true });
  if (parsed.success) return parsed.data;
  throw new DiffhaloError("bad-option", parsed.error.issues.map(describeIssue).join("; "));
}

function overlay(under: unknown, over: unknown): unknown {
  if (over === undefined) return under;
  if (!isPlainObject(under) || !isPlainObject(over)) return over;
  const laid = Object.entries(over).map(([name, value]) => [name, overlay(under[name], value)]);
  return { ...under, ...Object.fromEntries(laid) };
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const names = issue.path.filter((step) => typeof step === "string");
  let field: Field | undefined;
  let known = optionFields();
  for (const name of names) {
    field = known.find((candidate) => candidate.name === name);
    known = field?.members ?? [];
  }
  if (issue.code === "unrecognized_keys") return issue.keys.map((key) => describeUnknown(key, known)).join("; ");
  return `${names.join(".") || "options"} must be ${field?.accepts ?? "an object"}, not ${quoted(issue.input)}`;
}
