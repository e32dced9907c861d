// The check for code that still reads as an edited place did, so that the same edit applies to it.

import type { Change } from "../change/change.ts";
import { bestFirst, groupBy, sum, unique } from "../collections.ts";
import { applyRule } from "../rules/apply.ts";
import { type Fit, fitOf } from "../rules/fit.ts";
import { Profiles } from "../rules/likeness.ts";
import { type Match, matchesIn } from "../rules/match.ts";
import { isAnchor, rewritesOf } from "../rules/rewrites.ts";
import { differenceOf, fixedLeaves, type Rule, rulesOf } from "../rules/rule.ts";
import { type Sighting, sightingsOf } from "../rules/sightings.ts";
import { causeOf, wordRule } from "../rules/wording.ts";
import { textTree } from "../syntax/text-tree.ts";
import type { Tree } from "../syntax/tree.ts";
import { namesIn } from "../text/words.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Lead } from "./lead.ts";

/** Why the edit should apply: the change made it in most places that it could, or this place is a copy of the edited one. */
type Ground = "repeated-edit" | "copied-code" | "rare-code";

interface Twin extends Fit {
  file: SourceFile;
  match: Match;
}

/** With more edits than this, a change reworks its code, and one edit alone is seldom a fix to carry over. */
const FOCUSED_EDITS = 12;
const MOST = { sightingsOfRepeated: 12, copies: 2 };
const TEXT_REACH = 40;

export function twins(change: Change, workspace: Workspace): Lead[] {
  const rules = rulesOf(rewritesOf(change.edits, change.masker));
  const profiles = new Profiles(workspace.text);
  const isFocused = rules.length <= FOCUSED_EDITS;
  // A definition that shares a renamed one's name has its own owner, and its own users.
  const renamed = change.gone.flatMap(({ symbol, renamedTo }) => (renamedTo ? symbol.name : []));
  const isNamesake = ({ file, line }: Lead) =>
    renamed.some((name) => file.symbolsNamed(name).some((one) => one.standalone && one.line === line));
  const leads = workspace.meter.spend("twins", () =>
    bestFirst(rules, ({ uses }) => uses.length).flatMap((rule) => {
      const { found, isComplete } = sightingsOf(rule, change.edits, workspace, profiles);
      const isRepeated = rule.uses.length > 1 && !rule.isText && isComplete && found.length <= MOST.sightingsOfRepeated;
      const left = isRepeated ? twinsAmong(found, rule, change, workspace) : [];
      // Where the change leaves more than it rewrites, it means only some.
      if (isRepeated && left.length <= rule.uses.length)
        return left.flatMap((twin) => leadOf(twin, rule, "repeated-edit"));
      const isRare = isFocused && isComplete && found.length <= MOST.copies && losesRareName(rule, workspace);
      if (isRare) return twinsAmong(found, rule, change, workspace).flatMap((twin) => leadOf(twin, rule, "rare-code"));
      const copies = found.filter((sighting) => isCopy(sighting, rule, isFocused));
      const matched = copies.length <= 2 * MOST.copies ? twinsAmong(copies, rule, change, workspace) : [];
      // Many copies are an idiom, and an edit to one says nothing of the others.
      return matched.length <= MOST.copies ? matched.flatMap((twin) => leadOf(twin, rule, "copied-code")) : [];
    }),
  );
  return leads.filter((lead) => !isNamesake(lead));
}

function losesRareName(rule: Rule, { text }: Workspace): boolean {
  const weightOf = (leaves: Tree[]) =>
    sum(unique(leaves.filter((leaf) => isAnchor(leaf, rule.base)).flatMap((leaf) => namesIn(leaf.text))), (name) =>
      text.rarity(name),
    );
  return (
    rule.shape === "replaces" &&
    !rule.isText &&
    weightOf(differenceOf(rule).lost) > 0 &&
    weightOf(fixedLeaves(rule)) >= 1
  );
}

/** The lines are alike, and so are those round them, by more than a few common words. */
function isCopy({ own, above, below, weight }: Sighting, { shape, uses, isText }: Rule, isFocused: boolean): boolean {
  const around = (above + below) / 2;
  const isSure = isFocused || uses.length > 1;
  if (shape !== "replaces") return isSure && own >= 0.9 && around >= 0.7 && weight >= 6 && (!isText || uses.length > 1);
  if (isText || !isSure) return own >= 0.9 && around >= 0.7 && weight >= (isSure ? 3 : 6);
  return own >= 0.8 && weight * (0.5 + around) >= 4;
}

function twinsAmong(sightings: Sighting[], rule: Rule, { resolver, masker }: Change, workspace: Workspace): Twin[] {
  return [...groupBy(sightings, ({ path }) => path)].flatMap(([path, own]) => {
    const file = rule.isText ? workspace.openRegardless(path) : workspace.open(path);
    if (!file) return [];
    const lines = own.map(({ line }) => line);
    const roots = rule.isText
      ? lines.map((line) => textTree(file.lines, line - TEXT_REACH, line + TEXT_REACH))
      : workspace.treesRound([{ file, lines }]);
    const matches = roots.flatMap((root) => (root ? matchesIn(root, rule) : []));
    return own.flatMap((sighting) => {
      const holds = ({ nodes }: Match) =>
        (nodes[0] as Tree).line <= sighting.line && sighting.line <= (nodes.at(-1) as Tree).lastLine;
      const match = matches.find(holds);
      if (
        !match ||
        file.isTestAt(sighting.line) ||
        match.nodes.some(({ line }) => masker.line(file, line) !== file.line(line))
      )
        return [];
      const fit = fitOf(rule, match, file, resolver);
      return fit.isImpossible ? [] : { ...fit, file, match };
    });
  });
}

function leadOf({ file, match, hasNamesake, isInScope }: Twin, rule: Rule, ground: Ground): Lead | [] {
  if (hasNamesake && ground !== "copied-code") return [];
  const splices = applyRule(rule, match, file);
  const line = splices?.[0]?.from.line ?? (match.nodes[0] as Tree).line;
  return {
    kind: "unchanged-twin",
    rule: ground,
    file,
    line,
    cause: causeOf(rule),
    subject: "",
    message: wordRule(rule, match, file),
    patch: isInScope && !hasNamesake ? splices : undefined,
  };
}
