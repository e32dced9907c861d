// Reads and writes a pull request's comments on Gitea, which gives them the shape of GitHub's.

import type { Post, PullAddress } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { type PostData, postOf } from "../github/comments.ts";
import { call, list } from "./api.ts";

export async function listComments(gitea: Client, pull: PullAddress): Promise<Post[]> {
  return (await list<PostData>(gitea, pull, "GET /issues/{number}/comments", { number: pull.number })).map(postOf);
}

export async function writeComment(gitea: Client, pull: PullAddress, body: string, id?: number): Promise<string> {
  const written = await (id === undefined
    ? call<PostData>(gitea, pull, "POST /issues/{number}/comments", { number: pull.number, body })
    : call<PostData>(gitea, pull, "PATCH /issues/comments/{id}", { id, body }));
  return written.html_url;
}

export async function react(gitea: Client, pull: PullAddress, id: number, content: "eyes" | "confused") {
  await call(gitea, pull, "POST /issues/comments/{id}/reactions", { id, content });
}
