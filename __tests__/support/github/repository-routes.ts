import { execFileSync } from "node:child_process";
import { askOnce, commitOf } from "./objects.ts";
import { NOT_FOUND, ok } from "./replies.ts";

function orNotFound(answer) {
  try {
    return answer();
  } catch (error) {
    // Git exits with a status for a name that it does not have; anything else is a fault of the fake.
    if (error.status) return NOT_FOUND;
    throw error;
  }
}

/** Comparisons, files and refs, all answered from the real repository. */
export function repositoryRoutes({ origin }) {
  return [
    {
      route: "GET /repos/acme/shop/git/matching-refs/:ref",
      answer({ params: [start] }) {
        const refs = origin.git("show-ref").matchAll(/^(\w+) (.+)$/gm);
        const all = [...refs].map(([, sha, ref]) => ({ ref, object: { type: "commit", sha } }));
        return ok(all.filter(({ ref }) => ref.startsWith(`refs/${start}`)));
      },
    },
    {
      route: "GET /repos/acme/shop/compare/:basehead",
      query: ["per_page", "page"],
      answer: ({ params: [basehead] }) =>
        orNotFound(() => {
          const [base, head] = basehead.split("...").map((name) => commitOf(origin, name));
          return ok({
            base_commit: { sha: base },
            merge_base_commit: { sha: askOnce(origin, "merge-base", base, head) },
          });
        }),
    },
    {
      route: "GET /repos/acme/shop/contents/:path",
      query: ["ref"],
      answer: ({ params: [path], url }) =>
        orNotFound(() => {
          const commit = commitOf(origin, url.searchParams.get("ref") ?? "main");
          const entries = askOnce(origin, "ls-tree", "-r", "-t", "-z", commit).split("\0");
          const [, type, id] = entries.find((entry) => entry.endsWith(`\t${path}`))?.split(/\s/) ?? [];
          if (type !== "blob") return type ? ok([]) : NOT_FOUND;
          const content = execFileSync("git", ["cat-file", "blob", id], { cwd: origin.dir, encoding: "base64" });
          return ok({ type: "file", path, encoding: "base64", content: content.replace(/.{60}/g, "$&\n") });
        }),
    },
  ];
}
