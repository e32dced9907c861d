import { NOT_FOUND, NOT_PERMITTED, ok, page, refusal } from "./replies.ts";

const LONGEST_COMMENT = 65_536;

export function addComment({ comments, repositoryUrl }, number, { login, type }, body) {
  const id = 1000 + comments.length;
  const html_url = `${repositoryUrl}/pull/${number}#issuecomment-${id}`;
  comments.push({ id, number, html_url, user: { login, type }, body });
  return comments.at(-1);
}

function writeRefusal(account, body) {
  if (!account.writes) return NOT_PERMITTED;
  if (typeof body !== "string" || body.trim() === "") return refusal(422, "Body cannot be blank");
  if (body.length > LONGEST_COMMENT) return refusal(422, `Body is too long (maximum is ${LONGEST_COMMENT} characters)`);
}

export function commentRoutes(state) {
  return [
    {
      route: "GET /repos/acme/shop/issues/:number/comments",
      query: ["per_page", "page"],
      answer({ params: [number], url }) {
        if (!state.pulls.has(Number(number))) return NOT_FOUND;
        const comments = state.comments.filter((comment) => comment.number === Number(number));
        return page(comments, url);
      },
    },
    {
      route: "POST /repos/acme/shop/issues/:number/comments",
      fields: ["body"],
      answer({ params: [number], account, json: { body } }) {
        if (!state.pulls.has(Number(number))) return NOT_FOUND;
        return writeRefusal(account, body) ?? { status: 201, body: addComment(state, Number(number), account, body) };
      },
    },
    {
      route: "POST /repos/acme/shop/issues/comments/:id/reactions",
      fields: ["content"],
      answer({ params: [id], account, json: { content } }) {
        const commentId = Number(id);
        if (!state.comments.some((comment) => comment.id === commentId)) return NOT_FOUND;
        if (!account.writes) return NOT_PERMITTED;
        const known = state.reactions.some((other) => other.commentId === commentId && other.content === content);
        if (!known) state.reactions.push({ commentId, content });
        return { status: known ? 200 : 201, body: { content, user: { login: account.login, type: account.type } } };
      },
    },
    {
      route: "PATCH /repos/acme/shop/issues/comments/:id",
      fields: ["body"],
      // As on GitHub, a token that may write can edit anyone's comment.
      answer({ params: [id], account, json: { body } }) {
        const comment = state.comments.find((candidate) => candidate.id === Number(id));
        if (!comment) return NOT_FOUND;
        return writeRefusal(account, body) ?? ok(Object.assign(comment, { body }));
      },
    },
  ];
}
