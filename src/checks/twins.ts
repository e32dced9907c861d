// The check for code that still reads as an edited place did, so that the same edit applies to it.

import type { Change } from "../change/change.ts";
import { bestFirst, groupBy } from "../collections.ts";
import { applyRule } from "../rules/apply.ts";
import { fitOf } from "../rules/fit.ts";
import { type Ground, groundOf } from "../rules/grounds.ts";
import { Profiles } from "../rules/likeness.ts";
import { matchesIn } from "../rules/match.ts";
import { rewritesOf } from "../rules/rewrites.ts";
import { isPartOfLargerEdit, type Rule, rulesOf } from "../rules/rule.ts";
import { sightingsOf } from "../rules/sightings.ts";
import { causeOf, wordRule } from "../rules/wording.ts";
import { textTree } from "../syntax/text-tree.ts";
import type { Tree } from "../syntax/tree.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Lead } from "./lead.ts";

interface Candidate {
  path: string;
  line: number;
  ground: Ground;
}

/** Code that stands in more places than this is an idiom, and an edit to some says nothing of the rest. */
const MOST = { candidates: 12, twinsOfOneEdit: 2, twinsOfRepeatedEdit: 4 };
/** How many lines on each side are read in a file with no tree. */
const TEXT_REACH = 20;

export function twins(change: Change, workspace: Workspace): Lead[] {
  const { edits, masker } = change;
  const rules = rulesOf(rewritesOf(edits, masker));
  const profiles = new Profiles(workspace.text);
  return workspace.meter.spend("twins", () =>
    bestFirst(rules, ({ uses }) => uses.length).flatMap((rule) => {
      const { found, isComplete } = sightingsOf(rule, edits, workspace, profiles);
      const isPartial = found.length > 0 && isPartOfLargerEdit(rule, edits.fileOf(rule.head)?.treeEdits ?? []);
      const candidates = found.flatMap((sighting) => {
        const ground = groundOf(rule, sighting, { rules: rules.length, isComplete, isPartial });
        return ground ? { ...sighting, ground } : [];
      });
      const byFile = groupBy(candidates.length <= MOST.candidates ? candidates : [], ({ path }) => path);
      const leads = [...byFile].flatMap(([path, own]) => leadsIn(path, own, rule, change, workspace));
      const most = rule.uses.length > 1 ? MOST.twinsOfRepeatedEdit : MOST.twinsOfOneEdit;
      return leads.length > most ? [] : leads.map((lead) => (isPartial ? { ...lead, patch: undefined } : lead));
    }),
  );
}

function leadsIn(path: string, candidates: Candidate[], rule: Rule, change: Change, workspace: Workspace): Lead[] {
  const file = rule.isText ? workspace.openRegardless(path) : workspace.open(path);
  if (!file) return [];
  const lines = candidates.map(({ line }) => line);
  const roots = rule.isText
    ? lines.map((line) => textTree(file.lines, line - TEXT_REACH, line + TEXT_REACH))
    : workspace.treesRound([{ file, lines }]);
  const matches = roots.flatMap((root) => (root ? matchesIn(root, rule) : []));
  return candidates.flatMap(({ line, ground }): Lead | [] => {
    const match = matches.find(
      ({ nodes }) => (nodes[0] as Tree).line <= line && line <= (nodes.at(-1) as Tree).lastLine,
    );
    if (!match || file.isTestAt(line) || change.masker.line(file, line) !== file.line(line)) return [];
    const { isImpossible, hasNamesake, isInScope } = fitOf(rule, match, file, change.resolver);
    // A copy has its own `this.size`, but a repeated edit, or one to a call's arguments, is about one definition.
    const isOfArguments = rule.edits.some(({ within }) => /argument/.test(within.before.kind));
    if (isImpossible || (hasNamesake && (ground === "repeated-edit" || isOfArguments))) return [];
    const splices = applyRule(rule, match, file);
    return {
      kind: "unchanged-twin",
      rule: ground,
      file,
      line: rule.shape === "deletes" ? (match.nodes[0] as Tree).line : (splices?.[0]?.from.line ?? line),
      cause: causeOf(rule),
      subject: "",
      message: wordRule(rule, match, file),
      patch: isInScope && !hasNamesake ? splices : undefined,
    };
  });
}
