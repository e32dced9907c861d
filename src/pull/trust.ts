// Whose word counts on a pull request: our own posts, and the people who may write.

import { failedTo } from "./failures.ts";
import type { Forge, Post, PullRequest, RepositoryAddress } from "./forge.ts";

/** Both marker and author must match: anyone can paste a marker, and every workflow posts as the same bot. */
export async function ownPosts(forge: Forge, posts: Post[], isMarked: (body: string) => boolean): Promise<Post[]> {
  const marked = posts.filter(({ body }) => isMarked(body));
  if (marked.length === 0) return [];
  const login = await forge.ownLogin().catch(failedTo("learn whose token this is"));
  return marked.filter(({ author }) => author === login);
}

export function mayWrite(forge: Forge, repository: RepositoryAddress, login: string): Promise<boolean> {
  return forge.mayWrite(repository, login).catch(failedTo("learn who has write access"));
}

/** A reader needs no fork to open a pull request between two of the repository's branches. An app must be installed. */
export async function isFromStranger(forge: Forge, pull: PullRequest): Promise<boolean> {
  const { isFork, author } = pull;
  return isFork || !author || !(author.isApp || (await mayWrite(forge, pull, author.login)));
}
