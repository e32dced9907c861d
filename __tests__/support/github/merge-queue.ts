import { commitOf } from "./objects.ts";

/** Merges a pull request into `onto`, as the merge queue does, and gives the event that asks for its checks. */
export function enqueue({ origin }, number, onto = "main") {
  const base_sha = commitOf(origin, onto);
  origin.git("switch", "--quiet", "--detach", base_sha);
  origin.git("merge", "--quiet", "--no-ff", "--no-edit", `refs/pull/${number}/head`);
  const head_sha = origin.git("rev-parse", "HEAD");
  const head_ref = `refs/heads/gh-readonly-queue/main/pr-${number}-${base_sha}`;
  origin.git("update-ref", head_ref, head_sha);
  origin.git("switch", "--quiet", "main");
  return { action: "checks_requested", merge_group: { head_sha, head_ref, base_sha, base_ref: "refs/heads/main" } };
}
