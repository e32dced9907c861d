// A review on GitLab: its threads, one request each, and last a note that holds its body and lists those threads.
// A thread of ours that no note lists was left by a write that broke off, and the next write takes it over.

import { statusOf } from "../../pull/failures.ts";
import type { Anchor, Post, PullAddress, PullRequest, ReviewDraft, Thread } from "../../pull/forge.ts";
import { inertSpan } from "../../pull/report/inert-text.ts";
import { permalink } from "../../pull/report/permalink.ts";
import { keyOf } from "../../pull/review/posted.ts";
import type { Client } from "../client.ts";
import { call, inMergeRequest, list, MERGE_REQUEST } from "./api.ts";
import { ownLogin } from "./identity.ts";
import { readMergeRequest } from "./merge-requests.ts";
import { listComments, type NoteData, noteUrl, withoutQuickActions, writeComment } from "./notes.ts";

const DISCUSSIONS = `${MERGE_REQUEST}/discussions`;
// Hidden last lines. A review's has its threads' ids, and a thread's has the key of its place.
const THREADS = /\n\n<!-- diffhalo:threads((?: \w+)*) -->$/;
const PLACE = /\n\n<!-- diffhalo:place (\w+) -->$/;
/** GitLab would cut a longer range short, and so replace the wrong lines. */
const MOST_LINES_ABOVE = 100;

/** A thread, or a note that stands alone. */
interface Discussion {
  id: string;
  first: NoteData;
  /** The note of the review that opened it. */
  review?: NoteData;
}

export async function listReviews(gitlab: Client, pull: PullAddress): Promise<Post[]> {
  const notes = await listComments(gitlab, pull);
  return notes
    .filter(({ body }) => THREADS.test(body))
    .map((note) => ({ ...note, body: note.body.replace(THREADS, "") }));
}

export async function writeReview(gitlab: Client, pull: PullRequest, { body, comments }: ReviewDraft): Promise<string> {
  const ids = comments.length > 0 ? await writeThreads(gitlab, pull, comments) : [];
  return writeComment(gitlab, pull, `${body}\n\n<!-- ${["diffhalo:threads", ...ids].join(" ")} -->`);
}

async function writeThreads(gitlab: Client, pull: PullRequest, comments: ReviewDraft["comments"]): Promise<string[]> {
  const [{ diff_refs: commits }, discussions, login] = await Promise.all([
    readMergeRequest(gitlab, pull),
    readDiscussions(gitlab, pull),
    ownLogin(gitlab),
  ]);
  if (commits.head_sha !== pull.head)
    throw Object.assign(new Error("the merge request has a newer head"), { status: 422 });

  const unlisted = discussions.filter(({ first, review }) => !review && first.author.username === login);
  const ids: string[] = [];
  const open = async (text: string, position?: object) => {
    const thread = { ...inMergeRequest(pull), body: withoutQuickActions(text), position };
    return (await call<{ id: string }>(gitlab, `POST ${DISCUSSIONS}`, thread)).id;
  };
  for (const { anchor, body } of comments) {
    const key = keyOf([anchor.path, anchor.side, anchor.last]);
    const ending = `\n\n<!-- diffhalo:place ${key} -->`;
    const [onDiff, offDiff] = [body + ending, `${body}\n\nAt ${linkTo(pull, anchor)}.${ending}`];
    const left = unlisted.find(({ id, first }) => PLACE.exec(first.body)?.[1] === key && !ids.includes(id));
    if (left) {
      // A model that was asked again may have other words.
      await writeComment(gitlab, pull, left.first.position ? onDiff : offDiff, left.first.id);
      ids.push(left.id);
      continue;
    }
    const id = await open(onDiff, { ...commits, ...positionOf(anchor) }).catch((error) => {
      if (statusOf(error) !== 400) throw error;
      // GitLab dislikes the line. The threads before it cannot be taken back, so this one is opened off the diff.
      return open(offDiff);
    });
    ids.push(id);
  }
  return ids;
}

/** A thread sits on its last line. One that the change left alone needs both of its numbers. */
function positionOf({ path, oldPath, side, last, lastAtBase }: Anchor) {
  const lines = side === "base" ? { old_line: last } : { new_line: last, old_line: lastAtBase };
  return { position_type: "text", new_path: path, old_path: oldPath, ...lines };
}

function linkTo(pull: PullRequest, { path, oldPath, side, first, last }: Anchor): string {
  const url = permalink(pull, { path: side === "base" ? oldPath : path, side }, first, last);
  return `[${inertSpan(`${path}:${first}`)}](${url})`;
}

export function suggestionLabel({ first, last }: Anchor): string {
  return last - first > MOST_LINES_ABOVE ? "" : `suggestion:-${last - first}+0`;
}

export async function listThreads(gitlab: Client, pull: PullAddress): Promise<Thread[]> {
  return (await readDiscussions(gitlab, pull)).flatMap(({ id, first: { position, body, resolved }, review }) =>
    position
      ? {
          id,
          reviewUrl: review && noteUrl(gitlab, pull, review.id),
          path: position.new_path,
          line: position.new_line ?? position.old_line ?? 1,
          body: body.replace(PLACE, ""),
          state: resolved ? "resolved" : "open",
        }
      : [],
  );
}

async function readDiscussions(gitlab: Client, pull: PullAddress): Promise<Discussion[]> {
  const all = await list<{ id: string; notes: NoteData[] }>(gitlab, DISCUSSIONS, inMergeRequest(pull));
  const discussions = all.flatMap(({ id, notes: [first] }) => (first ? { id, first } : []));
  const reviews = discussions.map(({ first }) => first).filter(({ body }) => THREADS.test(body));
  return discussions.map(({ id, first }) => {
    // Anyone can paste a list, so only that of the thread's own author counts.
    const listsIt = ({ author, body }: NoteData) =>
      author.username === first.author.username && THREADS.exec(body)?.[1]?.split(" ").includes(id);
    return { id, first, review: reviews.find(listsIt) };
  });
}

/** A Reporter's token may comment, and may not resolve. */
export async function closeThread(gitlab: Client, pull: PullAddress, id: string, farewell: string): Promise<void> {
  const thread = { ...inMergeRequest(pull), id };
  await call(gitlab, `PUT ${DISCUSSIONS}/{id}`, { ...thread, resolved: true }).catch(() =>
    call(gitlab, `POST ${DISCUSSIONS}/{id}/notes`, { ...thread, body: withoutQuickActions(farewell) }),
  );
}
