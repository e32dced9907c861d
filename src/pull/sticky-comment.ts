// Writes our comments on a pull request. A hidden marker lets a later run update a comment and not add another.

import { setTimeout as pause } from "node:timers/promises";
import { describeError } from "../errors.ts";
import { MARKER } from "./comment.ts";
import { failedTo, isForbidden, SETTLING, statusOf } from "./failures.ts";
import type { Forge, Post, PullAddress, PullRequest } from "./forge.ts";
import { headHasMoved } from "./pull-request.ts";
import { ownPosts } from "./trust.ts";

// Follows the marker on the first line, where no repository text stands.
const NOTE = /^<!-- diffhalo:context --><!-- ([\w=-]+) -->/;
const WRITE_ATTEMPTS = 2;

export type CommentOutcome =
  | { status: "created" | "updated"; url: string }
  | { status: "not-needed" | "superseded" }
  | { status: "forbidden"; reason: string };

/** Undefined when the pull request has no context comment of ours. */
export async function readStickyComment(forge: Forge, pull: PullAddress): Promise<string | undefined> {
  return (await findOwnComment(forge, pull, MARKER))?.body;
}

/**
 * Keeps one comment of ours on the pull request. Without `create`, only an existing one is brought up to date.
 * The text is made from the comment as it is just before the write, which another run may have changed meanwhile.
 */
export function writeStickyComment(
  forge: Forge,
  pull: PullRequest,
  text: (earlier?: string) => string,
  { create }: { create: boolean },
): Promise<CommentOutcome> {
  const body = (earlier?: string) => `${NOTE.exec(earlier ?? "")?.[0] ?? MARKER}\n${text(earlier)}`;
  return writeOnce(forge, pull, MARKER, body, async (exists) => {
    if (!exists && !create) return { status: "not-needed" };
    return (await headHasMoved(forge, pull)) ? { status: "superseded" } : undefined;
  });
}

/** The hidden note on the context comment, which outlasts every new text. */
export function noteOn(comment = ""): string | undefined {
  return NOTE.exec(comment)?.[1];
}

/** Changes only that note. If there is no context comment, `standIn` opens one. */
export function writeStickyNote(
  forge: Forge,
  pull: PullAddress,
  note: (earlier?: string) => string,
  standIn: string,
): Promise<CommentOutcome> {
  const body = (earlier = `${MARKER}\n${standIn}`) =>
    `${MARKER}<!-- ${note(noteOn(earlier))} -->${earlier.replace(NOTE, MARKER).slice(MARKER.length)}`;
  return writeOnce(forge, pull, MARKER, body);
}

/** Says something once. `name` tells it from other notices. */
export function writeNotice(forge: Forge, pull: PullAddress, name: string, text: string): Promise<CommentOutcome> {
  const marker = `<!-- diffhalo:${name} -->`;
  const body = () => `${marker}\n${text}`;
  return writeOnce(forge, pull, marker, body, async (exists) => (exists ? { status: "not-needed" } : undefined));
}

/** Answers a command. Its id is in the marker, so a redelivery or a rerun updates the same reply. */
export function writeReply(
  forge: Forge,
  command: PullAddress & { commentId: number },
  text: string,
): Promise<CommentOutcome> {
  const marker = `<!-- diffhalo:reply ${command.commentId} -->`;
  return writeOnce(forge, command, marker, () => `${marker}\n${text}`);
}

/** `body` must start with `marker`. */
async function writeOnce(
  forge: Forge,
  pull: PullAddress,
  marker: string,
  body: (earlier?: string) => string,
  objection?: (exists: boolean) => Promise<CommentOutcome | undefined>,
): Promise<CommentOutcome> {
  for (let attempt = 1; ; attempt++) {
    const existing = await findOwnComment(forge, pull, marker);
    const refusal = await objection?.(existing !== undefined);
    if (refusal) return refusal;
    try {
      const url = await forge.writeComment(pull, body(existing?.body), existing?.id);
      return { status: existing ? "updated" : "created", url };
    } catch (error) {
      if (isForbidden(error)) return { status: "forbidden", reason: describeError(error) };
      if ((statusOf(error) ?? 0) < 500 || attempt === WRITE_ATTEMPTS) return failedTo("write the comment")(error);
      // A write that answers 5xx may still land, so let it, and look again before repeating it.
      await pause(SETTLING.ms);
    }
  }
}

async function findOwnComment(forge: Forge, pull: PullAddress, marker: string): Promise<Post | undefined> {
  const comments = await forge.listComments(pull).catch(failedTo("list the pull request's comments"));
  return (await ownPosts(forge, comments, (body) => body.startsWith(marker)))[0];
}
