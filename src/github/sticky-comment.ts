// Writes our comments on a pull request. A hidden marker lets a later run update a comment and not add another.

import { setTimeout as pause } from "node:timers/promises";
import { describeError } from "../errors.ts";
import { failedTo, type GitHub, inRepository, isForbidden, SETTLING, statusOf } from "./api.ts";
import { MARKER } from "./comment.ts";
import { ownLogin } from "./identity.ts";
import { headHasMoved, type PullAddress, type PullRequest } from "./pull-request.ts";
import type { CommandTrigger } from "./triggers.ts";

// Follows the marker on the first line, where no repository text stands.
const NOTE = /^<!-- diffhalo:context --><!-- ([\w=-]+) -->/;
const WRITE_ATTEMPTS = 2;

export type CommentOutcome =
  | { status: "created" | "updated"; url: string }
  | { status: "not-needed" | "superseded" }
  | { status: "forbidden"; reason: string };

/** Undefined when the pull request has no context comment of ours. */
export async function readStickyComment(github: GitHub, pull: PullAddress): Promise<string | undefined> {
  return (await findOwnComment(github, pull, MARKER))?.body;
}

/**
 * Keeps one comment of ours on the pull request. Without `create`, only an existing one is brought up to date.
 * The text is made from the comment as it is just before the write, which another run may have changed meanwhile.
 */
export function writeStickyComment(
  github: GitHub,
  pull: PullRequest,
  text: (earlier?: string) => string,
  { create }: { create: boolean },
): Promise<CommentOutcome> {
  const body = (earlier?: string) => `${NOTE.exec(earlier ?? "")?.[0] ?? MARKER}\n${text(earlier)}`;
  return writeOnce(github, pull, MARKER, body, async (exists) => {
    if (!exists && !create) return { status: "not-needed" };
    return (await headHasMoved(github, pull)) ? { status: "superseded" } : undefined;
  });
}

/** The hidden note on the context comment, which outlasts every new text. */
export function noteOn(comment = ""): string | undefined {
  return NOTE.exec(comment)?.[1];
}

/** Changes only that note. If there is no context comment, `standIn` opens one. */
export function writeStickyNote(
  github: GitHub,
  pull: PullAddress,
  note: (earlier?: string) => string,
  standIn: string,
): Promise<CommentOutcome> {
  const body = (earlier = `${MARKER}\n${standIn}`) =>
    `${MARKER}<!-- ${note(noteOn(earlier))} -->${earlier.replace(NOTE, MARKER).slice(MARKER.length)}`;
  return writeOnce(github, pull, MARKER, body);
}

/** Says something once. `name` tells it from other notices. */
export function writeNotice(github: GitHub, pull: PullAddress, name: string, text: string): Promise<CommentOutcome> {
  const marker = `<!-- diffhalo:${name} -->`;
  const body = () => `${marker}\n${text}`;
  return writeOnce(github, pull, marker, body, async (exists) => (exists ? { status: "not-needed" } : undefined));
}

/** Answers a command. Its id is in the marker, so a redelivery or a rerun updates the same reply. */
export function writeReply(
  github: GitHub,
  command: PullAddress & { commentId: number },
  text: string,
): Promise<CommentOutcome> {
  const marker = `<!-- diffhalo:reply ${command.commentId} -->`;
  return writeOnce(github, command, marker, () => `${marker}\n${text}`);
}

/** `body` must start with `marker`. */
async function writeOnce(
  github: GitHub,
  pull: PullAddress,
  marker: string,
  body: (earlier?: string) => string,
  objection?: (exists: boolean) => Promise<CommentOutcome | undefined>,
): Promise<CommentOutcome> {
  for (let attempt = 1; ; attempt++) {
    const existing = await findOwnComment(github, pull, marker);
    const refusal = await objection?.(existing !== undefined);
    if (refusal) return refusal;
    try {
      return await write(github, pull, body(existing?.body), existing?.id);
    } catch (error) {
      if (isForbidden(error)) return { status: "forbidden", reason: describeError(error) };
      if ((statusOf(error) ?? 0) < 500 || attempt === WRITE_ATTEMPTS) return failedTo("write the comment")(error);
      // A write that answers 5xx may still land, so let it, and look again before repeating it.
      await pause(SETTLING.ms);
    }
  }
}

async function write(github: GitHub, pull: PullAddress, body: string, id?: number): Promise<CommentOutcome> {
  const common = { ...inRepository(pull), body };
  const { data } = await (id === undefined
    ? github.rest.issues.createComment({ ...common, issue_number: pull.number })
    : github.rest.issues.updateComment({ ...common, comment_id: id }));
  return { status: id === undefined ? "created" : "updated", url: data.html_url };
}

// Both marker and author must match: anyone can paste the marker, and every workflow comments as the same bot.
async function findOwnComment(github: GitHub, pull: PullAddress, marker: string) {
  const comments = await github
    .paginate(github.rest.issues.listComments, { ...inRepository(pull), issue_number: pull.number, per_page: 100 })
    .catch(failedTo("list the pull request's comments"));
  const marked = comments.filter(({ body }) => body?.startsWith(marker));
  if (marked.length === 0) return undefined;
  const login = await ownLogin(github);
  return marked.find(({ user }) => user?.login === login);
}

/** Shows that a command was seen. It is only a courtesy, so a failure is ignored. */
export async function react(github: GitHub, trigger: CommandTrigger, content: "eyes" | "confused"): Promise<void> {
  await github.rest.reactions
    .createForIssueComment({ ...inRepository(trigger), comment_id: trigger.commentId, content })
    .catch(() => undefined);
}
