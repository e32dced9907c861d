// Posts a review once, leaving out what earlier ones said, and recovers if the forge refuses an anchor or fails.

import { setTimeout as pause } from "node:timers/promises";
import type { Review, ReviewComment } from "../../review/review.ts";
import { failedTo, SETTLING, statusOf } from "../failures.ts";
import type { Forge, PullRequest } from "../forge.ts";
import { headHasMoved } from "../pull-request.ts";
import { locate, pathOnItsSide, readPatches } from "./anchors.ts";
import { composeReview, type Progress, type Remark } from "./compose.ts";
import type { EarlierFinding } from "./earlier.ts";
import { fingerprintsOf, type PostedReview, type ReviewMarker, readPostedReviews, titleWords } from "./posted.ts";

export type ReviewOutcome =
  | { status: "posted" | "already-posted" | "not-needed"; url: string }
  | { status: "superseded" | "not-configured" | "not-asked" }
  | { status: "not-posted"; reason: string };

/** What was known before the model was asked, and what this review adds to it. */
interface Memory {
  posted: PostedReview[];
  earlier: EarlierFinding[];
  progress: Progress;
}

/** Whether a posted review answers this request: for a push, any review of that head; for a command, only its own. */
export function answers(marker: ReviewMarker, head: string, commandId: number): boolean {
  return commandId ? marker.commandId === commandId : marker.head === head;
}

/**
 * Posts one review, with whatever no earlier one of ours has said. It has been paid for, so it does without what cannot
 * be read: its findings then go in the body, and the reviews as last read stand in for the current ones.
 */
export async function postReview(
  forge: Forge,
  pull: PullRequest,
  review: Review,
  commandId: number,
  { posted: lastRead, earlier, progress }: Memory,
): Promise<ReviewOutcome> {
  const files = review.comments.length > 0 ? await readPatches(forge, pull).catch(() => []) : [];
  // If the head has moved, the patches are the new head's. A push gets a newer run, but a command must be answered now.
  const hasMoved = await headHasMoved(forge, pull).catch(() => undefined);
  if (hasMoved && !commandId) return { status: "superseded" };

  let inline = hasMoved === false;
  let mayRepeat = true;
  for (;;) {
    // Read again each time: another run may have finished, or a write that answered 5xx may have landed.
    const posted = await readPostedReviews(forge, pull).catch((error) => {
      // After a 5xx, only the forge can tell whether another write would be a duplicate.
      if (!mayRepeat) throw error;
      return lastRead;
    });
    const same = posted.find(
      (marker) => answers(marker, pull.head, commandId) && (marker.status !== "failed" || review.status === "failed"),
    );
    if (same) return { status: mayRepeat ? "already-posted" : "posted", url: same.url };

    const said = new Set(posted.flatMap(({ fingerprints }) => fingerprints));
    const remarks = review.comments.flatMap((comment): Remark[] => {
      const place = locate(comment, files);
      const fingerprints = fingerprintsOf(comment, pull.head, place?.code[0]);
      const [here, anywhere] = fingerprints.map((print) => said.has(print));
      if (here || (anywhere && !hasComeBack(comment, earlier))) return [];
      const path = pathOnItsSide(comment, files);
      const suggestionLabel = place && forge.suggestionLabel?.(place.anchor);
      return [{ comment: { ...comment, path }, fingerprints, place: inline ? place : undefined, suggestionLabel }];
    });
    const draft = composeReview(review, remarks, pull, commandId, progress);
    try {
      return { status: "posted", url: await forge.writeReview(pull, draft) };
    } catch (error) {
      const status = statusOf(error) ?? 0;
      if (status === 422 && draft.comments.length > 0) {
        // One anchor that the forge dislikes fails them all, and it does not say which.
        inline = false;
      } else if (status >= 500 && mayRepeat) {
        mayRepeat = false;
        await pause(SETTLING.ms);
      } else return failedTo("post the review")(error);
    }
  }
}

/** Whether a finding with this title was found fixed since it was last posted. */
function hasComeBack({ path, title }: ReviewComment, earlier: EarlierFinding[]): boolean {
  const words = String(titleWords(title));
  const last = earlier.findLast(({ finding }) => finding.path === path && String(titleWords(finding.title)) === words);
  return last?.isFixed ?? false;
}
