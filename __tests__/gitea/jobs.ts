// Takes jobs from Gitea as its runner does, and runs the committed bundle with each job's own event and token.

import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { scratchDir } from "../support/repository.ts";
import { api, eventually, GITEA } from "./project.ts";

const RESULT = { success: 1, failure: 2 };

async function ask(method, message, headers = {}) {
  const response = await fetch(`${GITEA}/api/actions/runner.v1.RunnerService/${method}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(message),
  });
  if (!response.ok) throw new Error(`${method}: ${await response.text()}`);
  return response.json();
}

/** Gives a function that runs the repository's next job, and tells Gitea how it ended. */
export async function registerRunner({ path }) {
  const { token } = await api("olive", `POST ${path}/actions/runners/registration-token`);
  const { runner } = await ask("Register", { name: "tests", token, labels: ["ubuntu-latest"] });
  const identity = { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token };
  return async (inputs = {}) => {
    const { id, context } = await eventually(async () => {
      const { task } = await ask("FetchTask", {}, identity);
      expect(task, "a job").toBeDefined();
      return task;
    });
    const { status, log } = await runAction(context, inputs);
    await ask("UpdateTask", { state: { id, result: status === 0 ? RESULT.success : RESULT.failure } }, identity);
    return { action: context.event.action, status, log };
  };
}

function runAction(context, inputs) {
  const dir = scratchDir();
  const file = (name, text = "") => {
    writeFileSync(join(dir, name), text);
    return join(dir, name);
  };
  const facts = ["api_url", "server_url", "repository", "event_name", "actor", "run_id"];
  const allInputs = Object.entries({ "github-token": context.token, ...inputs });
  const env = {
    PATH: process.env.PATH,
    HOME: dir,
    RUNNER_TEMP: dir,
    GITEA_ACTIONS: "true",
    GITHUB_EVENT_PATH: file("event.json", JSON.stringify(context.event)),
    GITHUB_OUTPUT: file("outputs"),
    // The runner sets these two, though no summary is shown and our artifact would be refused.
    GITHUB_STEP_SUMMARY: file("summary"),
    ACTIONS_RESULTS_URL: GITEA,
    ...Object.fromEntries(facts.map((name) => [`GITHUB_${name.toUpperCase()}`, context[name]])),
    ...Object.fromEntries(allInputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
  };
  return new Promise((done) => {
    execFile(process.execPath, [resolve("dist/action.js")], { cwd: dir, env }, (error, stdout, stderr) =>
      done({ status: error ? error.code : 0, log: stdout + stderr }),
    );
  });
}
