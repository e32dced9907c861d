import { join } from "node:path";
import { onTestFinished } from "vitest";
import { ABOUT, startApp, until } from "../../bench/load-app.ts";
import { SHOP as PLAIN_SHOP } from "../support/github/shop.ts";
import { filesOf, scratchDir } from "../support/repository.ts";

export const REDIS_URL = process.env.DIFFHALO_TEST_REDIS_URL;

const QUICK = { DIFFHALO_LEASE_SECONDS: "5", NODE_OPTIONS: process.env.NODE_OPTIONS };

export const CONFIG = ".github/diffhalo.yml";
/** History takes a second fetch, and bears on no verdict here. A change with no lead is to get a comment too. */
export const configWith = (text = "") => ({ [CONFIG]: `history: 0\ncomment-on: changes\n${text}` });
export const GATE = configWith("fail-on: [dangling-reference]\ndrafts: false\n");
export const SHOP = { ...filesOf(PLAIN_SHOP), ...configWith() };

/** An installation that is older than the fake's pull requests. */
export const INSTALLATION = { id: 100, permissions: { checks: "write" }, updated_at: "2020-01-01T00:00:00Z" };

/** How the newest run of `diffhalo` on a commit stands, which is what branch protection goes by. */
export function verdictOn(github, head = github.firstHead) {
  const run = github.checkRuns.findLast(({ name, head_sha }) => name === "diffhalo" && head_sha === head);
  return run?.conclusion ?? run?.status;
}

/** Runs the bundled `diffhalo serve` against a fake GitHub until the test ends. */
export async function serve(github, env = {}, { args = [], dir = scratchDir() } = {}) {
  const app = await startApp(
    join(process.env.DIFFHALO_TEST_DIST, "cli.js"),
    dir,
    github.url,
    { ...QUICK, ...env },
    args,
  );
  onTestFinished(() => app.stop("SIGKILL"));
  const ended = (count) => until(() => app.logged("job ended").length >= count && app.logged("job ended"));
  return { ...app, dir, ended };
}

export function commandEvent(github, account, body) {
  const comment = github.addComment(account, body);
  return { ...ABOUT, action: "created", issue: { number: 7, pull_request: {} }, comment };
}

/** Stops the next job at its fetch, when it has read the head and written nothing. */
export function holdNextJob(github) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const reached = new Promise((resolve) => {
    github.interceptOnce(/info\/refs$/, (proceed) => {
      resolve();
      return released.then(proceed);
    });
  });
  return { reached, release };
}

/** The settings under which the app asks this mock model. */
export const reviewing = ({ url }) => ({
  DIFFHALO_MODEL: "tiny",
  DIFFHALO_MODEL_PROVIDER: "openai",
  DIFFHALO_MODEL_URL: url,
  DIFFHALO_REVIEW_OWNERS: "acme",
});
