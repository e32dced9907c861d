import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { ok, refusal } from "../github/replies.ts";
import { MERGE_REQUEST, PROJECT, quickActionsIn } from "./schemas.ts";

const created = (body) => ({ status: 201, body });
const notFound = (what) => refusal(404, `404 ${what} Not Found`);

/** The `Link` header names the server's public host, as GitLab's does. Here nothing answers there. */
function page(items, { page = 1, per_page: size = 20 }) {
  const next = page * size < items.length ? String(page + 1) : "";
  const link = next && `<http://127.0.0.1:1/?page=${next}>; rel="next"`;
  return ok(items.slice((page - 1) * size, page * size), { "x-next-page": next, link });
}

/** A note that answers no other opens a discussion. */
export function addNote({ notes }, username, body, rest = {}) {
  const id = notes.length + 1;
  const discussion = createHash("sha1").update(String(id)).digest("hex");
  notes.push({ id, body, author: { username }, system: false, discussion, ...rest });
  return notes.at(-1);
}

function stored(body) {
  if (quickActionsIn(body).length > 0) throw new Error(`a quick action: ${quickActionsIn(body)}`);
  return body.replaceAll("\r", "").trimEnd();
}

/** The answer of each route of PARAMETERS. */
export function routesOf(state) {
  const { origin, notes, mergeRequest, members } = state;
  const { git } = origin;
  const commitOf = (revision) => {
    const [id, ...parent_ids] = git("rev-list", "--parents", "-1", revision, "--").split(" ");
    return { id, parent_ids };
  };
  const attempt = (read) => {
    try {
      return read();
    } catch {
      return undefined;
    }
  };
  const diffs = () => {
    const { base_sha, head_sha } = mergeRequest.diff_refs;
    const files = git("diff", "--no-renames", base_sha, head_sha)
      .split(/^diff --git a\/(.+) b\/.*\n/m)
      .slice(1);
    const hunksOf = (text) => `${text.slice(text.indexOf("@@")).trimEnd()}\n`;
    return files.flatMap((path, at) =>
      at % 2 ? [] : { new_path: path, old_path: path, diff: hunksOf(files[at + 1]) },
    );
  };
  /** An added line has only its new number, a removed one its old number, and any other both. */
  const isOnDiff = ({ new_path, new_line, old_line, ...commits }) => {
    if (Object.entries(mergeRequest.diff_refs).some(([name, id]) => commits[name] !== id)) return false;
    let [old, now] = [0, 0];
    const rows =
      diffs()
        .find((file) => file.new_path === new_path)
        ?.diff.trimEnd()
        .split("\n") ?? [];
    return rows.some((row) => {
      const header = /^@@ -(\d+)\S* \+(\d+)/.exec(row);
      if (header) [old, now] = header.slice(1).map(Number);
      if (header) return false;
      const numbers = [row[0] === "+" ? undefined : old++, row[0] === "-" ? undefined : now++];
      return numbers[0] === old_line && numbers[1] === new_line;
    });
  };
  const discussionOf = (id) => ({ id, notes: notes.filter(({ discussion }) => discussion === id) });

  return {
    "GET /user": ({ username }) => ok({ username }),
    [`GET ${PROJECT}/members/all`]: ({ query = "", ...rest }) => {
      const all = Object.entries(members).map(([username, access_level]) => ({ username, access_level }));
      return page(
        all.filter(({ username }) => username.includes(query)),
        rest,
      );
    },
    [`GET ${PROJECT}/repository/commits/:sha`]: ({ sha }) => attempt(() => ok(commitOf(sha))) ?? notFound("Commit"),
    [`GET ${PROJECT}/repository/merge_base`]: ({ refs }) => ok(commitOf(git("merge-base", ...refs))),
    [`GET ${PROJECT}/repository/files/:path`]: ({ ref, path }) => {
      if (!attempt(() => commitOf(ref))) return notFound("Commit");
      const bytes = attempt(() =>
        execFileSync("git", ["-C", origin.dir, "cat-file", "blob", `${ref}:${path}`], { stdio: "pipe" }),
      );
      return bytes ? ok({ encoding: "base64", content: bytes.toString("base64") }) : notFound("File");
    },
    [`GET ${MERGE_REQUEST}`]: () => ok(mergeRequest),
    [`GET ${MERGE_REQUEST}/diffs`]: (query) => page(diffs(), query),
    [`GET ${MERGE_REQUEST}/notes`]: (query) => page(query.sort === "asc" ? notes : notes.toReversed(), query),
    [`POST ${MERGE_REQUEST}/notes`]: ({ username, body }) => created(addNote(state, username, stored(body))),
    [`PUT ${MERGE_REQUEST}/notes/:note`]: ({ username, note, body }) => {
      const found = notes.find(({ id }) => id === Number(note));
      if (found?.author.username !== username) return refusal(403, "403 Forbidden");
      return ok(Object.assign(found, { body: stored(body) }));
    },
    [`GET ${MERGE_REQUEST}/discussions`]: (query) =>
      page([...new Set(notes.map(({ discussion }) => discussion))].map(discussionOf), query),
    [`POST ${MERGE_REQUEST}/discussions`]: ({ username, body, position }) => {
      if (position && !isOnDiff(position)) return refusal(400, "400 Bad request - Note {:line_code=>[...]}");
      const thread = { resolved: false, position: position && { new_line: null, old_line: null, ...position } };
      return created(discussionOf(addNote(state, username, stored(body), thread).discussion));
    },
    [`PUT ${MERGE_REQUEST}/discussions/:discussion`]: ({ username, discussion, resolved }) => {
      if (members[username] < 30) return refusal(403, "403 Forbidden");
      for (const note of discussionOf(discussion).notes) note.resolved = resolved;
      return ok(discussionOf(discussion));
    },
    [`POST ${MERGE_REQUEST}/discussions/:discussion/notes`]: ({ username, discussion, body }) => {
      const { position } = discussionOf(discussion).notes[0];
      return created(addNote(state, username, stored(body), { discussion, position }));
    },
  };
}
