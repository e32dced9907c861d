import { askOnce, commitOf } from "./objects.ts";
import { NOT_FOUND, NOT_PERMITTED, ok, page } from "./replies.ts";

const LONGEST_BODY = 65_536;

const invalid = (error) => ({ status: 422, body: { message: "Unprocessable Entity", errors: [error] } });

/** Judged by the hunks' headers, so that it shares no mistake with code that counts their rows. */
function isInOneHunk(patch = "", { side, line, start_side = side, start_line }) {
  if (start_line >= line || start_side !== side) return false;
  return [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].some((header) => {
    const [first, count = 1] = side === "LEFT" ? header.slice(1, 3) : header.slice(3, 5);
    return Number(first) <= (start_line ?? line) && line < Number(first) + Number(count);
  });
}

/** Renames are listed as a removal and an addition. `reviews` holds the fields as they were sent, with an `id` and the `user` that sent them. */
export function reviewRoutes({ origin, pulls, reviews, threads, withoutPatch, repositoryUrl }) {
  function filesOf(number, head = `refs/pull/${number}/head`) {
    const range = [pulls.get(number).base, head].map((name) => commitOf(origin, name)).join("...");
    const diff = (...rest) => askOnce(origin, "diff", "--no-renames", range, ...rest);
    const paths = diff("--name-only", "-z").split("\0").filter(Boolean);
    return paths.map((filename) => ({
      filename,
      patch: withoutPatch.has(filename) ? undefined : /^@@.*/ms.exec(diff("--", `:(literal)${filename}`))?.[0],
    }));
  }
  const listing = (name, itemsOf) => ({
    route: `GET /repos/acme/shop/pulls/:number/${name}`,
    query: ["per_page", "page"],
    answer: ({ params: [number], url }) => (pulls.has(Number(number)) ? page(itemsOf(Number(number)), url) : NOT_FOUND),
  });
  return [
    listing("files", filesOf),
    listing("reviews", (number) => reviews.filter((review) => review.number === number)),
    {
      route: "POST /repos/acme/shop/pulls/:number/reviews",
      fields: ["commit_id", "event", "body", "comments"],
      answer({ params, account: { login, type, writes }, json }) {
        const { commit_id, event, body, comments = [] } = json;
        if (event !== "COMMENT" || !commit_id) throw new Error("a review must be a COMMENT on a named commit");
        if (!writes) return NOT_PERMITTED;
        const texts = [body, ...comments.map((comment) => comment.body)];
        if (texts.some((text) => !text?.trim() || text.length > LONGEST_BODY)) return invalid("Body is invalid");
        const number = Number(params[0]);
        const patches = new Map(filesOf(number, commit_id).map(({ filename, patch }) => [filename, patch]));
        if (!comments.every((comment) => isInOneHunk(patches.get(comment.path), comment))) {
          return invalid("Line could not be resolved");
        }
        const id = 7000 + reviews.length;
        const html_url = `${repositoryUrl}/pull/${number}#pullrequestreview-${id}`;
        reviews.push({ id, number, html_url, user: { login, type }, state: "COMMENTED", ...json, comments });
        for (const comment of comments)
          threads.push({ ...comment, id: `PRRT_${threads.length}`, number, url: html_url, replies: [] });
        return ok(reviews.at(-1));
      },
    },
  ];
}
