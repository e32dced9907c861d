import { summary } from "@actions/core";
import { context } from "@actions/github";
import { vi } from "vitest";
import { fail } from "../../../src/action/log.ts";
import { run } from "../../../src/action/run.ts";
import { runStep } from "./runner.ts";

let last = Promise.resolve();

/** As `runAction`, but in this process, which is far quicker. Calls take turns, since each takes over the environment. */
export function callAction(github, setup = {}) {
  const call = last.then(() => runStep(github, setup, execute));
  last = call.catch(() => {});
  return call;
}

async function execute(variables) {
  const { env, exitCode } = process;
  const written = { stdout: "", stderr: "" };
  const spies = Object.keys(written).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      written[name] += text;
      return true;
    }),
  );
  try {
    Object.assign(process, { env: variables, exitCode: 0 });
    rereadEnvironment();
    await run().catch(fail);
    return { ...written, status: process.exitCode };
  } finally {
    for (const spy of spies) spy.mockRestore();
    Object.assign(process, { env, exitCode });
    rereadEnvironment();
  }
}

/** The toolkit reads the event and the summary's path once for each process. */
function rereadEnvironment() {
  Object.assign(context, new context.constructor());
  summary.emptyBuffer()._filePath = undefined;
}
