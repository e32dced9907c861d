// Reads and writes a merge request's notes, which are GitLab's comments.

import type { Post, PullAddress } from "../../pull/forge.ts";
import { type Client, projectUrl } from "../client.ts";
import { call, inMergeRequest, list, MERGE_REQUEST } from "./api.ts";

const QUICK_ACTION = /^(?=\/\w+(?:\s|$))/gm;

export interface NoteData {
  id: number;
  body: string;
  author: { username: string };
  /** GitLab wrote it, to record an event. */
  system: boolean;
  /** Only in a thread on the diff. */
  position?: { new_path: string; new_line: number | null; old_line: number | null };
  resolved?: boolean;
}

/**
 * Every text that is sent goes through this. GitLab drops carriage returns, and then runs a line such as `/merge` with
 * the token's rights, in an edit too. Our prose starts no line so, but quoted code may, and older versions lose track of
 * a long fence. A space before the line disarms it.
 */
export function withoutQuickActions(body: string): string {
  return body.replaceAll("\r", "").replace(QUICK_ACTION, " ");
}

export function noteUrl(gitlab: Client, pull: PullAddress, id: number): string {
  return `${projectUrl(gitlab, pull)}/-/merge_requests/${pull.number}#note_${id}`;
}

export async function listComments(gitlab: Client, pull: PullAddress): Promise<Post[]> {
  const query = { ...inMergeRequest(pull), order_by: "created_at", sort: "asc" };
  return (await list<NoteData>(gitlab, `${MERGE_REQUEST}/notes`, query))
    .filter(({ system, position }) => !system && !position)
    .map(({ id, body, author }) => ({ id, url: noteUrl(gitlab, pull, id), body, author: author.username }));
}

export async function writeComment(gitlab: Client, pull: PullAddress, body: string, id?: number): Promise<string> {
  const note = { ...inMergeRequest(pull), body: withoutQuickActions(body) };
  const written = await (id === undefined
    ? call<NoteData>(gitlab, `POST ${MERGE_REQUEST}/notes`, note)
    : call<NoteData>(gitlab, `PUT ${MERGE_REQUEST}/notes/{id}`, { ...note, id }));
  return noteUrl(gitlab, pull, written.id);
}
