// What the pull request flow needs of a forge, such as GitHub, Gitea or GitLab. A forge leaves out what it cannot do.

export interface RepositoryAddress {
  owner: string;
  repo: string;
}

export interface PullAddress extends RepositoryAddress {
  number: number;
}

/** A pull request as the forge describes it. */
export interface PullState extends PullAddress {
  title: string;
  description?: string;
  isOpen: boolean;
  isDraft: boolean;
  /** Its branch lies in another repository, so anyone may have pushed it. */
  isFork: boolean;
  /** Who opened it. Unset if that account is gone. */
  author?: { login: string; isApp: boolean };
  labels: string[];
  head: string;
  /** Names the newest commit of the branch that it would merge into: a commit's id, or `refs/heads/NAME`. */
  baseTip: string;
  /** Of the base repository, which also holds the commits of forks. */
  cloneUrl: string;
  /** `/blob/COMMIT/PATH` and `/commit/COMMIT` follow it in links. */
  repositoryUrl: string;
  /** What stands for `blob` there, and for the `plain=1` that shows a document's source, if the forge has its own. */
  fileLinks?: { route: string; sourceQuery: string };
}

/** How a head stands to the base branch. */
export interface Ancestry {
  mergeBase: string;
  /** As a commit's id. */
  baseTip: string;
  /** False when the base branch shows no sign of taking pull requests as merge commits. */
  hasMerges: boolean;
}

/** A pull request, pinned to the commits that it had when it was read. */
export type PullRequest = PullState & Ancestry;

/** A comment, or the body of a review. */
export interface Post {
  id: number;
  url: string;
  body: string;
  author?: string;
}

export interface FileDiff {
  path: string;
  oldPath: string;
  /** Its hunks in unified form. Empty if the forge shows none. */
  patch: string;
}

/** The lines of the diff that an inline comment is on. */
export interface Anchor {
  path: string;
  oldPath: string;
  side: "head" | "base";
  first: number;
  last: number;
  /** The last line's number at base, if it is a line of head that the change left alone. */
  lastAtBase?: number;
}

export interface ReviewDraft {
  body: string;
  comments: { anchor: Anchor; body: string }[];
}

/** What an inline comment opened. */
export interface Thread {
  id: string;
  /** The review that opened it. */
  reviewUrl?: string;
  path: string;
  line: number;
  /** Of its first comment. Anyone may have written the replies. */
  body: string;
  state: "open" | "resolved" | "dismissed";
}

/**
 * A request that fails rejects with an error that has its HTTP `status`; a lost connection counts as 500. No method
 * repeats a write that may have landed: the flow looks first. Lists come whole, oldest first.
 */
export interface Forge {
  /** For messages. */
  name: string;
  /** The user name with which git sends a token. */
  gitUser: string;
  /** Whether a comment can start a run. If not, no text of ours offers a `/context` command. */
  hasCommands: boolean;

  readPull(address: PullAddress): Promise<PullState>;
  /** `head` may be one that the pull request no longer has. */
  readAncestry(pull: PullState, head: string): Promise<Ancestry>;
  /** The number of the open pull request with this head. `headLabel`, "owner:branch", may spare listing them all. */
  findPull?(repository: RepositoryAddress, head: string, headLabel?: string): Promise<number | undefined>;
  /** `revision` is like a `baseTip`. Undefined only when that commit has no such file. */
  readFile(repository: RepositoryAddress, revision: string, path: string): Promise<Buffer | undefined>;

  /** The login under which this token's posts appear. */
  ownLogin(): Promise<string>;
  mayWrite(repository: RepositoryAddress, login: string): Promise<boolean>;

  listComments(pull: PullAddress): Promise<Post[]>;
  /** Rewrites the comment `id`, or adds one. Gives its URL. */
  writeComment(pull: PullAddress, body: string, id?: number): Promise<string>;
  react?(pull: PullAddress, commentId: number, reaction: "eyes" | "confused"): Promise<void>;

  /** The forge's own diff, since it alone decides where a comment may sit, and its hunks need not be git's. */
  readDiff(pull: PullAddress): Promise<FileDiff[]>;
  listReviews(pull: PullAddress): Promise<Post[]>;
  /** Gives its URL. Rejects with 422, having posted nothing, if it dislikes an anchor. */
  writeReview(pull: PullRequest, draft: ReviewDraft): Promise<string>;
  listThreads(pull: PullAddress): Promise<Thread[]>;
  /** Marks it as resolved or, if the token may not, replies with `farewell`. */
  closeThread?(pull: PullAddress, id: string, farewell: string): Promise<void>;
  /** The label of a code fence whose text one click puts in place of these lines. */
  suggestionLabel?(anchor: Anchor): string;
}
