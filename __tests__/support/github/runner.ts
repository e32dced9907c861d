import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scratchDir } from "../repository.ts";
import { ACCOUNTS } from "./accounts.ts";

/** Runs the bundled Action as GitHub's runner would, in an empty workspace. */
export async function runAction(github, { inputs = {}, eventName = "pull_request", env = {} } = {}) {
  const dir = scratchDir();
  const at = (name) => join(dir, name);
  const { owner, repo, number } = github.address;
  const event = eventName === "pull_request" ? { action: "synchronize", number, pull_request: { number } } : {};
  for (const name of ["workspace", "temp"]) mkdirSync(at(name));
  for (const name of ["summary", "outputs"]) writeFileSync(at(name), "");
  writeFileSync(at("event.json"), JSON.stringify(event));

  const allInputs = Object.entries({ "github-token": ACCOUNTS.workflow.token, ...inputs });
  const child = spawn(process.execPath, [join(process.env.DIFFHALO_TEST_DIST, "action.js")], {
    cwd: at("workspace"),
    env: {
      PATH: process.env.PATH,
      HOME: dir,
      RUNNER_TEMP: at("temp"),
      GITHUB_WORKSPACE: at("workspace"),
      GITHUB_API_URL: github.url,
      GITHUB_SERVER_URL: github.url,
      GITHUB_REPOSITORY: `${owner}/${repo}`,
      GITHUB_RUN_ID: "42",
      GITHUB_EVENT_NAME: eventName,
      GITHUB_EVENT_PATH: at("event.json"),
      GITHUB_OUTPUT: at("outputs"),
      GITHUB_STEP_SUMMARY: at("summary"),
      ...Object.fromEntries(allInputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      ...env,
    },
  });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);

  const log = stdout + stderr;
  const outputs = [...readFileSync(at("outputs"), "utf8").matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm)];
  return {
    status,
    log,
    commands: log.split("\n").filter((line) => /^\s*::|##\[/.test(line)),
    outputs: Object.fromEntries(outputs.map(([, name, , value]) => [name, value])),
    summary: readFileSync(at("summary"), "utf8"),
    tempDir: at("temp"),
  };
}
