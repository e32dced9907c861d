// The JSON form of a result. `schemas/context.schema.json` is generated from this file.
// A field that the first release lacked has a default or is optional, so that results saved by it still open.

import * as z from "zod";
import { EFFECT_KINDS } from "../change/effects.ts";

const line = z.int().min(1);
const count = z.int().min(0);
const share = z.number().min(0).max(1);
const side = z.enum(["head", "base"]).describe('"base" only for code that head no longer has.');

const fragment = z.object({
  path: z.string(),
  side,
  ranges: z.array(z.tuple([line, line])).describe("1-based and inclusive: exactly the lines that the Markdown shows."),
  role: z.string().describe("changed, definition, caller, test, config, doc or related. Releases may add roles."),
  symbol: z.string().nullable().describe("The definition that holds these lines, if any."),
  reason: z.string(),
  suspicion: z.string().optional().describe("A sign, too weak for a lead, that these lines had to change too."),
  confidence: share.default(1).describe("That a reader needs it."),
  text: z.string().describe('The lines of `ranges`, with a line "⋮" for each gap.'),
  patch: z.string().optional().describe("For a changed fragment: its diff, removed lines included."),
  removed: z
    .array(z.tuple([line, line]))
    .optional()
    .describe("For a fragment of head: the lines of base that `patch` removes."),
  redacted: z.literal(true).optional().describe("A credential in these lines is masked."),
  truncated: z.literal(true).optional().describe("A very long line is cut short."),
  cell: line.optional().describe("In a notebook: the cell, from 1, within which `ranges` count."),
});

const cell = line.optional().describe("In a notebook: the cell, from 1, within which `line` counts.");

const site = z.object({
  path: z.string(),
  line,
  cell,
  symbol: z.string().nullable().describe("The definition at, or round, that line."),
  confidence: share.describe("Below 0.5 the link is a guess from the name alone."),
  shown: z.boolean().describe("Whether a fragment holds that line."),
});

const sites = z.object({ total: count, sites: z.array(site).describe("The first 20 at most, best first.") });

const changedSymbol = z.object({
  path: z.string(),
  side,
  line,
  cell,
  name: z.string(),
  kind: z.string().describe("function, class, type, variable, field or test. Releases may add kinds."),
  status: z.enum(["added", "modified", "removed", "unchanged"]).describe('"unchanged" only for a symbol in `focus`.'),
  effects: z
    .array(z.string())
    .default([])
    .describe(
      `What the change does to it: ${EFFECT_KINDS.join(", ")}. Empty where the edits plainly keep behaviour; ` +
        "body-changed claims nothing, and users are not sought for comments-only. Releases may add effects.",
    ),
  conditions: z
    .array(z.string())
    .default([])
    .describe('When its edited lines run, as tests of its parameters: "exact", "not quiet".'),
  effectsOn: z
    .record(z.string(), z.array(z.string()))
    .default({})
    .describe("For an effect, the parameters, members or names that it is about."),
  updated: z
    .object({ callers: count, tests: count })
    .default({ callers: 0, tests: 0 })
    .describe("Uses on the changed lines."),
  callers: sites.describe("Uses outside tests and outside the changed lines."),
  dependencies: sites.describe("Unchanged definitions that its changed lines use."),
  tests: sites.describe("Uses in tests, outside the changed lines."),
  unsearched: count.describe("Files that mention the name but were not examined."),
});

const changedFile = z.object({
  path: z.string(),
  status: z.enum(["added", "modified", "deleted", "renamed"]),
  previousPath: z.string().optional(),
  added: count,
  removed: count,
  note: z.string().optional().describe("What the lines do not tell, such as a mode change."),
});

const commit = z.object({
  id: z.string(),
  date: z.string(),
  subject: z.string(),
  paths: z.array(z.string()).describe("The changed files whose edited lines it last wrote."),
  fixes: z.array(z.string()).describe('Issues that it says it closes, as "#12" or "owner/repo#12".'),
  mentions: z.array(z.string()).describe("Other issues and pull requests that it names."),
});

const history = z.object({
  window: count.describe("How many commits before the base were read."),
  shallow: z.boolean().describe("The clone has fewer commits than the `history` option asks for."),
  commits: z.array(commit).describe("Those that last touched the edited lines, as far as the budget has room."),
});

const anchor = z
  .object({ path: z.string(), line, cell })
  .optional()
  .describe("The added line that is nearest to it or to its cause. A pure deletion has none.");

const finding = z.object({
  kind: z.string().describe("Releases may add kinds."),
  path: z.string(),
  line,
  cell: line.optional(),
  message: z.string(),
  anchor,
});

const lead = z.object({
  kind: z.string().describe("A finding's kind, or a softer one from docs/findings.md. Releases may add kinds."),
  path: z.string(),
  line,
  cell,
  confidence: share.describe(
    "0.95 if proven. Otherwise the share of such leads that were worth a look (model-labelled), drawn towards 0.5 where few were read.",
  ),
  message: z.string(),
  cause: z
    .object({ path: z.string(), line, cell })
    .describe("The changed line that raises it: in head, unless its file is gone."),
  anchor,
  id: z.string().describe("The same after a push that only moves the line."),
  code: z.string().describe("The line, between its neighbours."),
  edit: z.string().describe("The first lines of the cause's diff."),
  patch: z
    .string()
    .optional()
    .describe(
      "The fix, where it is certain: a unified diff that `git apply` takes at head. Several leads' patches apply one after another.",
    ),
});

const notice = z.object({
  kind: z
    .string()
    .describe(
      "Such as column-dropped, migration-added, route-added, dependency-updated or signature-changed. Releases may add kinds.",
    ),
  name: z.string(),
  path: z.string(),
  side,
  line,
  gained: z.array(z.string()).optional().describe("A route's new guards, or a package's new version or source."),
  lost: z.array(z.string()).optional().describe("The guards, or the version, that it had."),
  effects: z.array(z.object({ kind: z.string(), name: z.string().optional() })).optional(),
  calls: z.object({ found: count, edited: count }).optional().describe("Certain ones, outside tests."),
});

const round = z.object({
  round: line,
  frontier: count.describe("Fragments expanded."),
  files: count.describe("Files parsed so far."),
  bytes: count.describe("Bytes parsed so far."),
  fragments: count,
  edges: count,
  confidence: share,
  gain: share.describe("The share of PageRank, outside the change, on fragments that this round found."),
});

const diagnostics = z.object({
  scannedFiles: count,
  skippedFiles: count.describe("Files too large to search, or absent from the clone."),
  rounds: z.array(round),
  expansionStop: z.enum(["confident", "low-gain", "allowance", "depth", "exhausted"]),
  entropy: z.number().describe("Of the PageRank, in bits. Under 2 is very concentrated; over 6, diffuse."),
  // Only a result saved by 0.1.0 says "stochastic-greedy".
  algorithm: z.enum(["lazy-greedy", "stochastic-greedy", "singleton"]),
  candidates: count.describe("Fragments that competed for the budget."),
  leftOut: count.describe("Those of them that are not shown."),
  nearMisses: z
    .array(
      z.object({ path: z.string(), line, cell, symbol: z.string().nullable(), role: z.string(), reason: z.string() }),
    )
    .describe("The ten of those that were worth most. The Markdown ends with as many as fit."),
});

export const resultSchema = z
  .object({
    schemaVersion: z.literal(1),
    base: z.string().nullable().describe("Null for a task."),
    head: z.string().nullable().describe("Null for a working tree."),
    budget: count,
    tokens: count.describe("The o200k_base count of the Markdown form; never above `budget`."),
    stop: z.enum(["exhausted", "low-gain", "budget", "fragment-limit"]).describe("Why selection ended."),
    coverage: share.describe(
      "An estimate: the weighted share of the direct needs found that is shown. So 1 does not mean that nothing was missed.",
    ),
    focus: z
      .object({ asked: z.array(z.string()), unmatched: z.array(z.string()) })
      .optional()
      .describe("The `focus` option, and those of its words that named nothing."),
    files: z.array(changedFile),
    symbols: z.array(changedSymbol),
    fragments: z.array(fragment),
    history,
    leads: z.array(lead).default([]).describe("Places to check: surest first; five at most."),
    moreLeads: z.array(z.string()).default([]).describe("The ids of those that did not make the five."),
    dismissed: z.array(z.string()).default([]).describe("The ids of those that a marker or a command dismissed."),
    forOthers: z
      .array(notice)
      .default([])
      .describe("What changes in the database, routes, settings, dependencies and signatures; 300 at most."),
    findings: z.array(finding).describe("What the change probably missed, surest first; 500 at most."),
    unchecked: z
      .array(z.object({ name: z.string(), files: count, reason: z.string().optional() }))
      .describe(
        "Source files that could not be read, each with a `reason`, and names whose users were not all searched.",
      ),
    warnings: z.array(z.string()).default([]).describe("Settings that do not do what they seem to."),
    checked: z
      .object({
        parsed: count.describe("Files whose edits were followed by their syntax."),
        asText: z.array(z.string()).describe("Files whose edits were only searched for as text."),
        unsearched: count.describe("Changed definitions whose users were not all examined."),
        twinsUnsearched: z.literal(true).optional().describe("The search for twins of the edits reached its limit."),
      })
      .optional()
      .describe("How far the change was followed. Edits to comments, layout and prose count nowhere."),
    omitted: z.array(z.object({ path: z.string(), reason: z.string() })).describe("Changed files not shown in full."),
    diagnostics,
  })
  .meta({ title: "diffhalo context" });

export type Result = z.infer<typeof resultSchema>;
export type ResultFragment = z.infer<typeof fragment>;
export type ResultFile = z.infer<typeof changedFile>;
export type ResultSymbol = z.infer<typeof changedSymbol>;
export type ResultSite = z.infer<typeof site>;
export type ResultCommit = z.infer<typeof commit>;
export type ResultFinding = z.infer<typeof finding>;
export type ResultLead = z.infer<typeof lead>;
export type ResultNotice = z.infer<typeof notice>;
export type NearMiss = Result["diagnostics"]["nearMisses"][number];
