// The check for code that still reads as an edited place did, so that the same edit applies to it.

import type { Change } from "../change/change.ts";
import { isNamesake } from "../change/changed-names.ts";
import { bestFirst, firstOfEachKey, groupBy } from "../collections.ts";
import { applyRule } from "../rules/apply.ts";
import { hasNamesake, isRuledOut } from "../rules/fit.ts";
import {
  type Ground,
  groundOf,
  isOfOtherKey,
  isPartOfLargerEdit,
  meansTheSame,
  WHOLLY_ALIKE,
} from "../rules/grounds.ts";
import { Profiles } from "../rules/likeness.ts";
import { type Match, matchesIn } from "../rules/match.ts";
import { rewritesOf } from "../rules/rewrites.ts";
import { type Rule, rewrittenOf } from "../rules/rule.ts";
import { isInScope, lackingLocals } from "../rules/scope.ts";
import { type Sighting, sightingsOf } from "../rules/sightings.ts";
import { suitsSurroundings } from "../rules/surroundings.ts";
import { type Application, alsoInStatement, declaresInVain } from "../rules/together.ts";
import { rulesOf } from "../rules/widen.ts";
import { causeOf, neighbourOf, wordRule } from "../rules/wording.ts";
import { textTree } from "../syntax/text-tree.ts";
import type { Tree } from "../syntax/tree.ts";
import { distinctSplices } from "../workspace/splice.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Lead } from "./lead.ts";
import { areOfOnePackage, isBareVersion, mayBeOfOnePackage } from "./replaced-values/bare-versions.ts";

interface Candidate extends Sighting {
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
  const all = workspace.meter.spend("twins", () =>
    bestFirst(rules, ({ uses }) => uses.length).flatMap((rule) => {
      const { found, isComplete } = sightingsOf(rule, edits, workspace, profiles);
      const isPartial = found.length > 0 && isPartOfLargerEdit(rule, edits.fileOf(rule.head)?.treeEdits ?? []);
      const candidates = found.flatMap((sighting) => {
        const ground = groundOf(rule, sighting, { rules: rules.length, places: found.length, isComplete, isPartial });
        return ground ? { ...sighting, ground } : [];
      });
      const byFile = groupBy(candidates.length <= MOST.candidates ? candidates : [], ({ path }) => path);
      const leads = [...byFile].flatMap(([path, own]) => leadsIn(path, own, rule, rules, change, workspace));
      const most = rule.uses.length > 1 ? MOST.twinsOfRepeatedEdit : MOST.twinsOfOneEdit;
      const isIdiom = leads.filter((lead) => lead.rule !== "last-copy").length > most;
      return isIdiom ? [] : leads.map((lead) => (isPartial ? { ...lead, patch: undefined } : lead));
    }),
  );
  // The edits of one statement each lead to the same patch.
  return firstOfEachKey(all, (lead) => patchKeyOf(lead) ?? lead);
}

function patchKeyOf({ patch }: Lead): string | undefined {
  return patch
    ?.map(({ file, from, text }) => `${file.path}:${from.line}:${from.column} ${text}`)
    .sort()
    .join("\n");
}

function leadsIn(
  path: string,
  candidates: Candidate[],
  rule: Rule,
  rules: Rule[],
  change: Change,
  workspace: Workspace,
): Lead[] {
  const file = rule.isText ? workspace.openRegardless(path) : workspace.open(path);
  if (!file) return [];
  const lines = candidates.map(({ line }) => line);
  const roots = rule.isText
    ? lines.map((line) => textTree(file.lines, line - TEXT_REACH, line + TEXT_REACH))
    : workspace.treesRound([{ file, lines }]);
  const matches = roots.flatMap((root) => (root ? matchesIn(root, rule) : []));
  const { masker, resolver } = change;
  const placeOf = ({ nodes }: Match) => nodes[0] as Tree;
  // A copy has its own `this.size`, but a repeated edit, or one to a call's arguments, is about one definition.
  const isOfArguments = rule.edits.some(({ within }) => /argument/.test(within.before.kind));
  const isInEditedCode = (line: number) =>
    rule.uses.some(
      (use) => use.head === file && rewrittenOf(use).some((node) => node.line <= line && line <= node.lastLine),
    );
  return candidates.flatMap((candidate): Lead | [] => {
    const { line, ground, around } = candidate;
    if (file.isTestAt(line) || isInEditedCode(line) || masker.masks(file, line)) return [];
    const onLine = matches.filter((one) => placeOf(one).line <= line && line <= (one.nodes.at(-1) as Tree).lastLine);
    if (!rule.isText) file.reveal(onLine.map((one) => placeOf(one).line));
    const needsSameNames =
      ground === "repeated-edit" || ground === "last-copy" || (isOfArguments && around < WHOLLY_ALIKE);
    // Only a copy can be expected to gain the local that the new code needs.
    const lacksValue = (one: Match) =>
      !rule.isText && ground !== "copied-code" && lackingLocals(rule, placeOf(one)).length > 0;
    const applies = (one: Application) =>
      !isRuledOut(one.rule, one.match, file) &&
      !isOfOtherKey(one.rule, placeOf(one.match)) &&
      !declaresInVain(one, rules) &&
      !(needsSameNames && hasNamesake(one.rule, one.match, file, resolver));
    const [match, ...others] = onLine.filter((one) => applies({ rule, match: one }) && !lacksValue(one));
    if (!match || (rule.isText && isNamesake(change.names, file.line(line), path, line))) return [];
    const isBare = rule.isText && isBareVersion({ file, line });
    if (isBare && !rule.uses.some((use) => mayBeOfOnePackage(causeOf(use), { file, line }))) return [];
    const isCertain = ({ rule, match: one }: Application) =>
      rule.isText
        ? !isBare || rule.uses.some((use) => areOfOnePackage(causeOf(use), { file, line }))
        : !hasNamesake(rule, one, file, resolver) &&
          isInScope(rule, placeOf(one), file, resolver) &&
          suitsSurroundings(rule, placeOf(one));
    // One lead stands for all that lie side by side on its line.
    const beside = others.filter((one) => !rule.isText && placeOf(one).start >= placeOf(match).end);
    const own = [match, ...beside].map((one) => ({ rule, match: one }));
    const also = own.flatMap((one) => alsoInStatement(one, rules)).filter(applies);
    const all = [...own, ...also];
    const fixes = all.map((one) => applyRule(one.rule, one.match, file));
    const shown = rule.shape === "inserts" ? neighbourOf({ rule, match }).found : placeOf(match);
    // The message quotes these lines.
    if ([shown, ...also.map((one) => placeOf(one.match))].some((node) => masker.masks(file, node.line))) return [];
    const hasPatch = all.every((one) => meansTheSame(one.rule, candidate) && isCertain(one));
    return {
      kind: "unchanged-twin",
      rule: ground,
      file,
      line: rule.shape === "replaces" ? (fixes[0]?.[0]?.from.line ?? line) : shown.line,
      cause: causeOf(rule),
      subject: "",
      message: wordRule({ rule, match }, also, file),
      patch: hasPatch && fixes.every((fix) => fix !== undefined) ? distinctSplices(fixes.flat()) : undefined,
    };
  });
}
