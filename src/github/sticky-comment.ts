import { setTimeout as pause } from "node:timers/promises";
import { describeError } from "../errors.ts";
import { failedTo, type GitHub, inRepository, statusOf } from "./api.ts";
import { ownLogin } from "./identity.ts";
import { headHasMoved, type PullRequest } from "./pull-request.ts";

const MARKER = "<!-- diffhalo:context -->";
const WRITE_ATTEMPTS = 2;
const SETTLE_MS = 1000;

export type CommentOutcome =
  | { status: "created" | "updated"; url: string }
  | { status: "not-needed" | "superseded" }
  | { status: "forbidden"; reason: string };

/** Keeps one comment of ours on the pull request. Without `create`, only an existing one is brought up to date. */
export async function writeStickyComment(
  github: GitHub,
  pull: PullRequest,
  text: string,
  { create }: { create: boolean },
): Promise<CommentOutcome> {
  for (let attempt = 1; ; attempt++) {
    const existing = await findOwnComment(github, pull);
    if (existing === undefined && !create) return { status: "not-needed" };
    if (await headHasMoved(github, pull)) return { status: "superseded" };
    try {
      return await write(github, pull, `${MARKER}\n${text}`, existing);
    } catch (error) {
      const status = statusOf(error) ?? 0;
      if (status === 403) return { status: "forbidden", reason: describeError(error) };
      if (status < 500 || attempt === WRITE_ATTEMPTS) return failedTo("write the comment")(error);
      // A write that answers 5xx may still land, so let it, and look again before repeating it.
      await pause(SETTLE_MS);
    }
  }
}

async function write(github: GitHub, pull: PullRequest, body: string, id?: number): Promise<CommentOutcome> {
  // An Octokit with the retry plugin would repeat a create without looking.
  const common = { ...inRepository(pull), body, request: { retries: 0 } };
  const { data } = await (id === undefined
    ? github.rest.issues.createComment({ ...common, issue_number: pull.number })
    : github.rest.issues.updateComment({ ...common, comment_id: id }));
  return { status: id === undefined ? "created" : "updated", url: data.html_url };
}

// Anyone can paste the marker, and every workflow comments as the same bot: ours has both.
async function findOwnComment(github: GitHub, pull: PullRequest): Promise<number | undefined> {
  const comments = await github
    .paginate(github.rest.issues.listComments, { ...inRepository(pull), issue_number: pull.number, per_page: 100 })
    .catch(failedTo("list the pull request's comments"));
  const marked = comments.filter(({ body }) => body?.startsWith(MARKER));
  if (marked.length === 0) return undefined;
  const login = await ownLogin(github);
  return marked.find(({ user }) => user?.login === login)?.id;
}
