import { ACCOUNTS } from "./accounts.ts";
import { commitOf } from "./objects.ts";
import { NOT_FOUND, NOT_PERMITTED, ok, page, refusal } from "./replies.ts";

const FIELDS = ["name", "status", "conclusion", "output", "external_id", "details_url", "started_at", "completed_at"];
// Documented as characters but reported to be bytes, so the stricter reading holds here.
const LONGEST_OUTPUT = 65_535;
const MOST_ANNOTATIONS = 50;

function writeRefusal(account, { status, conclusion, output = {} }) {
  if (!account.writes) return NOT_PERMITTED;
  if (account.type !== "Bot") return refusal(403, "You must authenticate via a GitHub App.");
  if (status === "completed" && !conclusion) return refusal(422, "A completed check run needs a conclusion");
  if ([output.summary, output.text].some((text = "") => Buffer.byteLength(text) > LONGEST_OUTPUT)) {
    return refusal(422, `Only ${LONGEST_OUTPUT} characters are allowed`);
  }
  if (output.annotations?.length > MOST_ANNOTATIONS)
    return refusal(422, `No more than ${MOST_ANNOTATIONS} items are allowed`);
}

// As on GitHub, an update adds to the annotations, and a reply only counts them.
function applied({ output: { annotations = [], ...output } = {}, ...json }, earlier = []) {
  const all = [...earlier, ...annotations];
  const status = json.conclusion && { status: "completed" };
  return { ...json, ...status, annotations: all, output: { ...output, annotations_count: all.length } };
}
const appOf = ({ login }) => ({ id: login === ACCOUNTS.app.login ? 1 : 15368, slug: login.replace("[bot]", "") });

/** `checkRuns` holds the fields as they were sent, with an `id` and the `app` that sent them. */
export function checkRoutes({ origin, checkRuns, repositoryUrl }) {
  return [
    {
      route: "POST /repos/acme/shop/check-runs",
      fields: [...FIELDS, "head_sha"],
      answer({ account, json }) {
        const refused = writeRefusal(account, json);
        if (refused) return refused;
        if (commitOf(origin, json.head_sha) !== json.head_sha)
          return refusal(422, `No commit found for SHA: ${json.head_sha}`);
        const id = 5000 + checkRuns.length;
        const html_url = `${repositoryUrl}/runs/${id}`;
        checkRuns.push({ id, html_url, app: appOf(account), status: "queued", ...applied(json) });
        return { status: 201, body: checkRuns.at(-1) };
      },
    },
    {
      route: "PATCH /repos/acme/shop/check-runs/:id",
      fields: FIELDS,
      answer({ params: [id], account, json }) {
        const run = checkRuns.find((candidate) => candidate.id === Number(id));
        if (!run) return NOT_FOUND;
        if (run.conclusion && !json.conclusion) throw new Error("a completed check run cannot be reopened");
        if (run.app.id !== appOf(account).id) return NOT_PERMITTED;
        return writeRefusal(account, json) ?? ok(Object.assign(run, applied(json, run.annotations)));
      },
    },
    {
      route: "GET /repos/acme/shop/commits/:ref/check-runs",
      query: ["check_name", "app_id", "filter", "per_page", "page"],
      answer({ params: [ref], url }) {
        const commit = commitOf(origin, ref);
        if (!commit) return refusal(422, `No commit found for SHA: ${ref}`);
        const allows = (filter, value) => [null, String(value)].includes(url.searchParams.get(filter));
        const found = checkRuns
          .filter(
            ({ head_sha, name, app }) => head_sha === commit && allows("check_name", name) && allows("app_id", app.id),
          )
          .reverse()
          .filter(
            (run, _, all) =>
              url.searchParams.get("filter") === "all" || run === all.find(({ name }) => name === run.name),
          );
        const reply = page(found, url);
        return { ...reply, body: { total_count: found.length, check_runs: reply.body } };
      },
    },
  ];
}
