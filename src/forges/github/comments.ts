// Reads and writes a pull request's comments on GitHub.

import type { Post, PullAddress } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { inRepository } from "./api.ts";

export interface PostData {
  id: number;
  html_url: string;
  body?: string;
  user: { login: string } | null;
}

export function postOf({ id, html_url: url, body, user }: PostData): Post {
  return { id, url, body: body ?? "", author: user?.login };
}

export async function listComments(github: Client, pull: PullAddress): Promise<Post[]> {
  const query = { ...inRepository(pull), issue_number: pull.number, per_page: 100 };
  return (await github.paginate(github.rest.issues.listComments, query)).map(postOf);
}

export async function writeComment(github: Client, pull: PullAddress, body: string, id?: number): Promise<string> {
  const common = { ...inRepository(pull), body };
  const { data } = await (id === undefined
    ? github.rest.issues.createComment({ ...common, issue_number: pull.number })
    : github.rest.issues.updateComment({ ...common, comment_id: id }));
  return data.html_url;
}

export async function react(github: Client, pull: PullAddress, commentId: number, content: "eyes" | "confused") {
  await github.rest.reactions.createForIssueComment({ ...inRepository(pull), comment_id: commentId, content });
}
