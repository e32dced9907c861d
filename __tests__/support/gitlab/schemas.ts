// What GitLab accepts, restated from its source (github.com/gitlabhq/gitlabhq). Each entry names the file that declares it.
import * as z from "zod";

const only = z.strictObject;
const text = z.string().min(1);
const body = text.max(1_000_000);
/** lib/api/pagination_params.rb, whose pages hold at most 100. */
const paging = {
  page: z.coerce.number().int().min(1).optional(),
  per_page: z.coerce.number().int().max(100).optional(),
};
const position = only({
  ...{ base_sha: text, start_sha: text, head_sha: text, position_type: z.enum(["text", "image", "file"]) },
  ...{ new_path: text, old_path: text, new_line: z.int().optional(), old_line: z.int().optional() },
});

export const PROJECT = "/projects/:id";
export const MERGE_REQUEST = `${PROJECT}/merge_requests/:iid`;

/** The query or the body of each route. GitLab overlooks a parameter that it does not know; these do not. */
export const PARAMETERS = {
  // lib/api/users.rb, members.rb, commits.rb, repositories.rb and files.rb
  "GET /user": only({}),
  [`GET ${PROJECT}/members/all`]: only({ query: text.optional(), ...paging }),
  [`GET ${PROJECT}/repository/commits/:sha`]: only({}),
  [`GET ${PROJECT}/repository/merge_base`]: only({ refs: z.array(text).min(2) }),
  [`GET ${PROJECT}/repository/files/:path`]: only({ ref: text }),
  // lib/api/merge_requests.rb
  [`GET ${MERGE_REQUEST}`]: only({}),
  [`GET ${MERGE_REQUEST}/diffs`]: only(paging),
  // lib/api/notes.rb
  [`GET ${MERGE_REQUEST}/notes`]: only({
    order_by: z.enum(["created_at", "updated_at"]).optional(),
    sort: z.enum(["asc", "desc"]).default("desc"),
    ...paging,
  }),
  [`POST ${MERGE_REQUEST}/notes`]: only({ body }),
  [`PUT ${MERGE_REQUEST}/notes/:note`]: only({ body }),
  // lib/api/discussions.rb
  [`GET ${MERGE_REQUEST}/discussions`]: only(paging),
  [`POST ${MERGE_REQUEST}/discussions`]: only({ body, position: position.optional() }),
  [`PUT ${MERGE_REQUEST}/discussions/:discussion`]: only({ resolved: z.boolean() }),
  [`POST ${MERGE_REQUEST}/discussions/:discussion/notes`]: only({ body }),
};

/** app/validators/json_schemas/codeclimate.json, with what doc/ci/testing/code_quality.md asks beyond it. */
export const CODE_QUALITY = z.array(
  z.looseObject({
    description: z.string(),
    check_name: z.string(),
    fingerprint: z.string(),
    severity: z.enum(["info", "minor", "major", "critical", "blocker"]),
    location: z.looseObject({ path: z.string().regex(/^(?!\.?\/)/), lines: z.looseObject({ begin: z.int() }) }),
  }),
);

/**
 * The lines that lib/gitlab/quick_actions/extractor.rb could take for a command. It spares code, quotes and HTML, in a
 * way that differs between versions, so this spares nothing.
 */
export function quickActionsIn(note) {
  const lines = note.replaceAll("\r", "").split("\n");
  return lines.filter((line) => /^\/\w+( .*|\s*)$/s.test(line));
}
