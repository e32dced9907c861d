import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ABOUT, pushTo, until } from "../../bench/load-app.ts";
import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { enqueue } from "../support/github/merge-queue.ts";
import { NOT_PERMITTED } from "../support/github/replies.ts";
import { priceChange } from "../support/github/shop.ts";
import { IS_WINDOWS, testWithSignals } from "../support/platform.ts";
import { scratchDir } from "../support/repository.ts";
import { CONFIG, commandEvent, holdNextJob, INSTALLATION, SHOP, serve, verdictOn } from "./support.ts";

const mirrorsOf = (app) => readdirSync(join(app.dir, "mirrors"));

test("from the first webhook to the uninstall", async () => {
  const github = await startGitHub(SHOP, priceChange());
  github.origin.commit({ [CONFIG]: "comment-on: changes\n" });
  const app = await serve(github);
  expect((await fetch(`${app.url}/healthz`)).status).toBe(200);
  expect(await app.deliver("pull_request", pushTo(7), "unsigned", "another secret")).toBe(400);
  expect(await app.deliver("pull_request", { padding: "x".repeat(27e6) })).toBe(413);
  expect(await app.deliver("pull_request", { ...pushTo(7), action: "assigned" })).toBe(200);

  expect(await app.deliver("pull_request", pushTo(7), "first")).toBe(200);
  expect(await app.ended(1)).toMatchObject([{ delivery: "first", verdict: "done" }]);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("src/checkout.ts") }]);
  expect(github.checkRuns).toMatchObject([{ name: "diffhalo", head_sha: github.firstHead, conclusion: "neutral" }]);
  expect(github.checkRuns[0].output.text).toContain('"Pay " + totalPrice(amount)');

  // A redelivery starts no job, and a focused command leaves the whole result alone.
  await app.deliver("pull_request", pushTo(7), "first");
  github.permissions.set("mona", "write");
  await app.deliver("issue_comment", commandEvent(github, ACCOUNTS.person, "/context totalPrice"), "command");
  expect(await app.ended(2)).toMatchObject([{ delivery: "first" }, { delivery: "command", verdict: "done" }]);
  expect(github.comments.at(-1).body).toContain("Focus:");
  expect(github.checkRuns.map(({ name }) => name)).toEqual(["diffhalo", "diffhalo (comment 1001)"]);

  // The job's process tells the server that no fail-on is set.
  github.interceptOnce(/compare/, () => NOT_PERMITTED);
  await app.deliver("pull_request", pushTo(7));
  await app.ended(3);
  expect(github.checkRuns.at(-1)).toMatchObject({
    conclusion: "neutral",
    output: { title: "diffhalo did not finish" },
  });

  const gitDir = join(app.dir, "mirrors/100-500/git");
  expect(readFileSync(join(gitDir, "refs/pull/7/head"), "utf8").trim()).toBe(github.firstHead);
  expect(readFileSync(join(gitDir, "config"), "utf8")).not.toMatch(/ghs_|authorization/i);
  expect(app.lines.join("\n")).not.toMatch(/ghs_|PRIVATE KEY|a-secret/);

  await app.deliver("installation", { action: "deleted", installation: ABOUT.installation });
  await until(() => mirrorsOf(app).length === 0);
  if (!IS_WINDOWS) expect(await app.stop()).toBe(0);
});

testWithSignals(
  "SIGTERM returns a job that cannot finish, and the next start finishes it, even under SIGTERM",
  async () => {
    const github = await startGitHub(SHOP, priceChange());
    const first = await serve(github, { DIFFHALO_GRACE_SECONDS: "0" });
    const stuck = holdNextJob(github);
    await first.deliver("pull_request", pushTo(7));
    await stuck.reached;
    expect(await first.stop()).toBe(0);
    expect(github.comments).toEqual([]);

    const slow = holdNextJob(github);
    const second = await serve(github, { DIFFHALO_GRACE_SECONDS: "50" }, { dir: first.dir });
    await slow.reached;
    const stopped = second.stop();
    await until(() => second.logged("stopping")[0]);
    slow.release();
    expect(await stopped).toBe(0);
    expect(github.comments).toHaveLength(1);
  },
);

test("after a kill, the next start does what was accepted and what was missed", async () => {
  const github = await startGitHub(SHOP, priceChange());
  const env = { DIFFHALO_JOBS: "1", DIFFHALO_LEASE_SECONDS: "1" };
  const first = await serve(github, env);
  const stuck = holdNextJob(github);
  const group = enqueue(github, 7);
  await first.deliver("merge_group", { ...ABOUT, ...group });
  await stuck.reached;
  github.permissions.set("mona", "write");
  await first.deliver("issue_comment", commandEvent(github, ACCOUNTS.person, "/context help"));
  await first.stop("SIGKILL");
  // Only the queue can now know of it.
  github.origin.git("update-ref", "-d", group.merge_group.head_ref);

  github.installations.push(INSTALLATION);
  await (await serve(github, env, { dir: first.dir })).ended(3);
  expect([verdictOn(github, group.merge_group.head_sha), verdictOn(github)]).toEqual(["neutral", "neutral"]);
  expect(github.checkRuns).toHaveLength(2);
  expect(github.comments.filter(({ body }) => body.startsWith("<!-- diffhalo:"))).toHaveLength(2);
});

test("a job is ended at its deadline, which fails the check while the config is unread", async () => {
  const github = await startGitHub(SHOP, priceChange());
  const app = await serve(github, { DIFFHALO_JOB_SECONDS: "1" });
  github.interceptAll(/contents/, () => new Promise(() => {}));
  await app.deliver("pull_request", pushTo(7));
  expect(await app.ended(1)).toMatchObject([{ verdict: "failed", detail: "ran past DIFFHALO_JOB_SECONDS" }]);
  expect(github.checkRuns).toMatchObject([
    { name: "diffhalo", conclusion: "failure", output: { summary: expect.stringContaining("limit of 1 s") } },
  ]);
  expect((await fetch(`${app.url}/healthz`)).status).toBe(200);
});

test("settings are also read from .env", async () => {
  const dir = scratchDir();
  writeFileSync(join(dir, ".env"), "DIFFHALO_JOBS=7\n");
  const app = await serve(await startGitHub(SHOP, priceChange()), {}, { dir });
  expect(app.logged("listening")).toMatchObject([{ jobs: 7 }]);
});
