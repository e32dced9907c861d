// Keeps count of the tokens that a pull request's reviews have spent, and says when they reach its cap. A posted review
// states its own. Those of the others add up in a hidden note on the context comment, whose edits notify nobody.

import { sum } from "../../collections.ts";
import { plural } from "../../text/wording.ts";
import type { Forge, PullAddress } from "../forge.ts";
import { noteOn, readStickyComment, writeNotice, writeStickyNote } from "../sticky-comment.ts";
import type { PostedReview } from "./posted.ts";

const UNPOSTED = /^unposted-tokens=(\d+)$/;
const STAND_IN = "**diffhalo** began a review that it did not post. This comment keeps count of such reviews' tokens.";
const INTERRUPTS = ["SIGINT", "SIGTERM"];

export async function readSpend(forge: Forge, pull: PullAddress, posted: PostedReview[]): Promise<number> {
  return sum(posted, ({ tokens }) => tokens) + unpostedIn(noteOn(await readStickyComment(forge, pull)));
}

export async function recordUnposted(forge: Forge, pull: PullAddress, tokens: number): Promise<void> {
  await writeStickyNote(forge, pull, (note) => `unposted-tokens=${unpostedIn(note) + tokens}`, STAND_IN);
}

function unpostedIn(note = ""): number {
  return Number(UNPOSTED.exec(note)?.[1] ?? 0);
}

/** Once for each cap, so that one which was raised is announced again. */
export async function announceCap(forge: Forge, pull: PullAddress, cap: number): Promise<void> {
  const text =
    `**diffhalo** has stopped reviewing pushes to this pull request: its reviews have reached the cap of ${plural(cap, "token")}. ` +
    (forge.hasCommands ? "Anyone with write access can still ask for one with `/context review`. " : "") +
    "To go on reviewing every push, raise the Action's `model-pull-tokens`, or `DIFFHALO_MODEL_PULL_TOKENS` for the app " +
    "and the CLI.";
  await writeNotice(forge, pull, `cap ${cap}`, text);
}

/**
 * Puts off an interrupt until `work`, which hears of it through its signal, has recorded what it spent. GitHub cancels a
 * job with SIGINT, and allows it 7.5 s. A second interrupt is not put off.
 */
export async function deferringInterrupt<T>(work: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  const interrupt = new AbortController();
  let received: string | undefined;
  const stopListening = () => {
    for (const name of INTERRUPTS) process.off(name, onInterrupt);
  };
  const onInterrupt = (name: string) => {
    received = name;
    stopListening();
    interrupt.abort(new Error("the review was cancelled"));
  };
  for (const name of INTERRUPTS) process.on(name, onInterrupt);
  try {
    return await work(interrupt.signal);
  } finally {
    stopListening();
    if (received) process.kill(process.pid, received);
  }
}
