// Reviews one pack in two passes: the first looks for defects, and the second tries to refute them.

import type { Context } from "../render/formats.ts";
import { plural } from "../text/wording.ts";
import type { ModelFinding } from "./answer.ts";
import { commentFrom, type ReviewComment } from "./citations.ts";
import type { Caps, Conversations } from "./conversation.ts";
import { isOld, type KnownFinding, repeats } from "./known.ts";
import { type Background, promptFor, promptToRefute } from "./prompt.ts";

export interface Findings {
  comments: ReviewComment[];
  dropped: number;
  refuted: number;
  fixed: KnownFinding[];
  /** Known findings that the model made again, and that are therefore not fixed. */
  standing: KnownFinding[];
}

/** Of a pack's turns, tokens and time. The second pass has the rest. */
const FIRST_PASS_SHARE = 2 / 3;

/** Throws if either pass fails: a finding that could not be checked does not come out. */
export async function reviewPack(
  pack: Context,
  input: Background & { verify?: boolean },
  model: Conversations,
  caps: Caps,
): Promise<Findings> {
  const { known = [], since } = input;
  const verifies = input.verify !== false && model.maxTurns > 1;
  const { result } = pack;
  const prompt = promptFor(pack, input);
  const first = await model.answer(prompt, verifies ? model.shareOf(caps, FIRST_PASS_SHARE) : caps);

  const cited = first.findings.flatMap((finding) => commentFrom(finding, result, model.read) ?? []);
  const standing = known.filter((one) => cited.some((comment) => repeats(comment, one)));
  const claims = cited.filter(
    (comment) => !standing.some((one) => repeats(comment, one)) && !(since && isOld(comment, since, result)),
  );
  // The model cannot know that a finding is fixed in a file that it has not seen.
  const mayKnow = ({ path }: KnownFinding) => [...result.fragments, ...model.read].some((seen) => seen.path === path);
  const fixedAmong = (ids: number[]) =>
    known.filter((one, id) => ids.includes(id) && one.state === "open" && mayKnow(one));
  const fixed = fixedAmong(first.fixed);
  const found = { comments: claims, dropped: first.findings.length - cited.length, refuted: 0, fixed, standing };
  if (!verifies || claims.length + fixed.length === 0) return found;

  const toRefute = promptToRefute(prompt, { findings: claims, fixed: fixed.map((one) => known.indexOf(one)) });
  const second = await model.answer(toRefute, caps).catch((error) => {
    model.problems.push(`the second pass could not run, which withholds ${plural(claims.length, "finding")}`);
    throw error;
  });
  const comments = claims.flatMap((claim) => {
    const verdict = verdictOn(claim, claims, second.findings);
    if (!verdict) return [];
    // A suggestion fits only the lines that it was written for.
    const isSameSpan = verdict.line === claim.line && (verdict.endLine ?? claim.line) === (claim.endLine ?? claim.line);
    const checked = { evidence: verdict.evidence || claim.evidence, suggestion: isSameSpan ? verdict.suggestion : "" };
    return commentFrom({ ...claim, ...checked }, result, model.read) ?? [];
  });
  const confirmed = fixedAmong(second.fixed).filter((one) => fixed.includes(one));
  return { ...found, comments, refuted: claims.length - comments.length, fixed: confirmed };
}

/** The second pass's version of a claim. It may have changed the line or the title, if that leaves no doubt. */
function verdictOn(claim: ReviewComment, claims: ReviewComment[], kept: ModelFinding[]): ModelFinding | undefined {
  const likeness = (one: ModelFinding, other: ReviewComment) =>
    one.path === other.path ? Number(one.line === other.line) + 2 * Number(one.title === other.title) : 0;
  return kept.find(
    (one) => likeness(one, claim) > 0 && claims.every((other) => likeness(one, other) <= likeness(one, claim)),
  );
}
