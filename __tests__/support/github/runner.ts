import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { EOL } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scratchDir } from "../repository.ts";
import { ACCOUNTS } from "./accounts.ts";
import { startArtifacts } from "./artifacts.ts";

// The artifact client takes any other test host for an Enterprise Server. The name is compared, never contacted.
const SERVER_URL = "http://github.localhost";
const LARGEST_SUMMARY = 1024 * 1024;

export const RUN_URL = `${SERVER_URL}/acme/shop/actions/runs/42`;

/** Runs the bundled Action in a process of its own. DIFFHALO_TEST_NODE names another Node to run it with. */
export function runAction(github, setup = {}) {
  return runStep(github, setup, async (env) => {
    const node = process.env.DIFFHALO_TEST_NODE || process.execPath;
    const child = spawn(node, [join(process.env.DIFFHALO_TEST_DIST, "action.js")], { cwd: env.GITHUB_WORKSPACE, env });
    setup.onStart?.(child);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { stdout, stderr, status };
  });
}

/**
 * Has `execute` run the Action in the environment that GitHub's runner would give it, by default for a push to the pull
 * request, with an empty workspace. Runs that share `artifacts` are steps of one workflow run.
 */
export async function runStep(github, setup, execute) {
  const { owner, repo, number } = github.address;
  const { inputs = {}, env = {}, eventName = "pull_request", workspace = scratchDir() } = setup;
  const { event = { action: "synchronize", number, pull_request: { number } } } = setup;
  const artifacts = setup.artifacts ?? (await startArtifacts());
  const dir = scratchDir();
  const at = (name) => join(dir, name);
  mkdirSync(at("temp"));
  for (const name of ["summary", "outputs"]) writeFileSync(at(name), "");
  const repository = { name: repo, full_name: `${owner}/${repo}`, owner: { login: owner } };
  writeFileSync(at("event.json"), JSON.stringify({ repository, sender: { login: "mona", type: "User" }, ...event }));

  const allInputs = Object.entries({ "github-token": ACCOUNTS.workflow.token, ...inputs });
  const { stdout, stderr, status } = await execute({
    PATH: process.env.PATH,
    HOME: dir,
    NODE_OPTIONS: process.env.NODE_OPTIONS,
    GIT_TEST_FSYNC: "0",
    RUNNER_TEMP: at("temp"),
    GITHUB_WORKSPACE: workspace,
    GITHUB_API_URL: github.url,
    GITHUB_SERVER_URL: SERVER_URL,
    GITHUB_REPOSITORY: repository.full_name,
    GITHUB_RUN_ID: "42",
    GITHUB_EVENT_NAME: eventName,
    GITHUB_EVENT_PATH: at("event.json"),
    GITHUB_OUTPUT: at("outputs"),
    GITHUB_STEP_SUMMARY: at("summary"),
    ...artifacts.env,
    ...Object.fromEntries(allInputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    ...env,
  });

  // The toolkit ends its lines as the platform does.
  const log = (stdout + stderr).replaceAll(EOL, "\n");
  const written = [
    ...readFileSync(at("outputs"), "utf8")
      .replaceAll(EOL, "\n")
      .matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm),
  ];
  const outputs = Object.fromEntries(written.map(([, name, , value]) => [name, value]));
  const summary = readFileSync(at("summary"));
  if (summary.length > LARGEST_SUMMARY) throw new Error(`The runner drops a summary of ${summary.length} bytes`);
  return {
    status,
    log,
    stderr,
    // The artifact client masks its upload's signature and writes debug lines; nobody sees either.
    commands: log.split("\n").filter((line) => /^\s*::(?!debug::|add-mask::signature$)|##\[/.test(line)),
    outputs,
    result: outputs["json-path"] && JSON.parse(readFileSync(outputs["json-path"], "utf8")),
    summary: summary.toString(),
    artifacts: artifacts.stored,
    tempDir: at("temp"),
  };
}
