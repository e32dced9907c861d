import { expect, test } from "vitest";
import { resolvePullRequest } from "../../src/pull/pull-request.ts";
import { permalink } from "../../src/pull/report/permalink.ts";
import { testContract } from "../forges/contract.ts";
import { addTeam, api, eventually, forgeOf, startProject, TOKENS } from "./project.ts";

const forge = forgeOf("bot");

testContract(async (files, change) => {
  const { base, openPull } = await startProject(files, { isPrivate: true });
  return { ...(await openPull(change)), forge, token: TOKENS.bot, base, writer: "wren", reader: "mona" };
});

test("the base is the branch and not its namesake tag, and the merge base follows merges of it", async () => {
  const { path, base, git, commit, send, openPull } = await startProject({ "a.txt": "1\n" });
  const { address, head, push } = await openPull({ "b.txt": "1\n" });
  const advance = (text) => {
    git("checkout", "--quiet", "main");
    const tip = commit({ "a.txt": text });
    git("checkout", "--quiet", "wren");
    return tip;
  };
  const merged = advance("2\n");
  git("merge", "--quiet", "--no-edit", "main");
  const tip = advance("3\n");
  send([`${tip}:refs/heads/main`, `${head}:refs/tags/main`]);
  const newest = push({ "b.txt": "2\n" });

  const pull = await resolvePullRequest(forge, address);
  expect(pull).toMatchObject({ head: newest, baseTip: tip, mergeBase: merged });
  expect(String(await forge.readFile(address, pull.baseTip, "a.txt"))).toBe("3\n");
  expect(await forge.readAncestry(pull, head)).toMatchObject({ mergeBase: base });
  expect(await forge.findPull(address, newest)).toBe(address.number);
  await expect(forge.readFile(address, "1".repeat(40), "a.txt")).rejects.toMatchObject({ status: 404 });

  await eventually(() => api("olive", `DELETE ${path}/tags/main`));
  await eventually(() => api("olive", `POST ${path}/pulls/${address.number}/merge`, { Do: "merge" }));
  const closed = await resolvePullRequest(forge, address);
  expect(closed).toMatchObject({ isOpen: false, head: newest, mergeBase: merged });
});

test("a team that only reads is never taken for writers", async () => {
  const { address } = await (await startProject({ "a.txt": "1\n" }, { owner: "acme" })).openPull({ "a.txt": "2\n" });
  const answers = (login) => Promise.all(["bot", "olive"].map((asker) => forgeOf(asker).mayWrite(address, login)));
  expect(await answers("olive")).toEqual([true, true]);
  expect(await answers("mona")).toEqual([false, false]);
  expect(await answers("nobody")).toEqual([false, false]);

  const writers = await addTeam("acme", "write");
  expect(await answers("mona")).toEqual([true, true]);
  await addTeam("acme", "read");
  await expect(forge.mayWrite(address, "mona")).rejects.toThrow(/cannot tell whether mona may write.*read-team.*owner/);
  expect(await forgeOf("olive").mayWrite(address, "mona")).toBe(true);
  await api("olive", `DELETE /teams/${writers}`);
  expect(await forgeOf("olive").mayWrite(address, "mona")).toBe(false);
});

test("odd names keep their hunks and links, and a pending review is neither repeated nor published", async () => {
  const [odd, lines] = ['é "q".md', "1\n2\n3\n4\n5\n6\n"];
  const { path, openPull } = await startProject({ "old name": lines, [odd]: "-- a\n", gone: "x\n" });
  const { address } = await openPull({ "old name": null, "new name": `${lines}7\n`, [odd]: "++ b\n", gone: null });
  const pull = await resolvePullRequest(forge, address);
  expect(await forge.readDiff(pull)).toEqual([
    { path: "gone", oldPath: "gone", patch: "@@ -1 +0,0 @@\n-x\n" },
    { path: "new name", oldPath: "old name", patch: "@@ -4,3 +4,4 @@\n 4\n 5\n 6\n+7\n" },
    { path: odd, oldPath: odd, patch: "@@ -1 +1 @@\n--- a\n+++ b\n" },
  ]);
  expect(await (await fetch(permalink(pull, { path: odd }, 1))).text()).toContain('id="L1"');

  const reviews = `${path}/pulls/${address.number}/reviews`;
  const write = (body, paths = [odd]) => {
    const comments = paths.map((path) => ({ anchor: { path, oldPath: path, side: "head", first: 1, last: 1 }, body }));
    return forge.writeReview(pull, { body, comments });
  };
  // Gitea stores the first comment before it fails on the second.
  await expect(write("Left over", [odd, "../absent"])).rejects.toMatchObject({ status: 500 });
  expect(await api("bot", `GET ${reviews}`)).toMatchObject([{ state: "PENDING", comments_count: 1 }]);
  for (const body of ["One", "Two", "Three"]) await write(body);
  expect((await forge.listThreads(pull)).map(({ body }) => body)).toEqual(["One", "Two", "Three"]);

  const comments = [{ path: odd, new_position: 1, body: "My own draft" }];
  await api("bot", `POST ${reviews}`, { event: "PENDING", body: "Notes", comments });
  await expect(write("Four")).rejects.toThrow("bot has a pending review");
  expect(await forge.listReviews(pull)).toHaveLength(3);
});
