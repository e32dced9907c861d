// Releases package.json's version of the checkout in the working folder. It imports no package, so the job that holds
// the right to push runs it with bare Node and installs nothing.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { npm } from "./npm.ts";

const VERSION = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?$/;

const git = (...args: string[]) => execFileSync("git", args, { encoding: "utf8", stdio: "pipe" }).trim();
// `git status`, because `git diff` would miss a new file.
const changes = () => git("status", "--porcelain", "--untracked-files=all");

/** The tags that this release sets, its own first. Throws if it may not be made. */
function plan(): string[] {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const [, major, , , prerelease] = VERSION.exec(version) ?? [];
  if (major === undefined) throw new Error(`package.json's version, "${version}", is not of the form 1.2.3.`);
  if (changes()) throw new Error("The checkout has uncommitted changes. Commit or discard them.");

  // The remote is asked, since a shallow checkout has no tags.
  const tag = `v${version}`;
  const listed = git("ls-remote", "--tags", "--refs", "--sort=-version:refname", "origin");
  const released = [...listed.matchAll(/\trefs\/tags\/(.+)/g)].map(([, name = ""]) => name);
  if (released.includes(tag)) throw new Error(`${tag} exists. Raise the version in package.json.`);
  if (!git("ls-remote", "origin", "HEAD").startsWith(git("rev-parse", "HEAD"))) {
    throw new Error("This is not the newest commit of the default branch. Release from that.");
  }
  if (prerelease) return [tag];

  const newest = released.find((name) => new RegExp(`^v${major}\\.\\d+\\.\\d+$`).test(name));
  if (newest && newest.localeCompare(tag, "en", { numeric: true }) > 0) {
    throw new Error(`${tag} would move v${major} back from ${newest}. Raise the version in package.json.`);
  }
  return [tag, `v${major}`];
}

function check(): string {
  const tags = plan();
  npm(["run", "bundle"]);
  const drift = changes();
  if (drift) throw new Error(`dist/ is stale. Run \`npm run bundle\` and commit the result.\n${drift}`);
  return `Ready to tag ${tags.join(" and ")}.`;
}

function tag(): string {
  const tags = plan();
  // Only the major tag is forced, and neither moves without the other.
  git("push", "--atomic", "origin", ...tags.map((name, index) => `${index > 0 ? "+" : ""}HEAD:refs/tags/${name}`));
  return `Tagged ${tags.join(" and ")}.`;
}

try {
  const step = new Map(Object.entries({ check, tag })).get(process.argv[2] ?? "");
  if (!step) throw new Error("Name a step: check, then tag.");
  console.log(step());
} catch (error) {
  console.error(`release: ${(error as Error).message}`);
  process.exitCode = 1;
}
