// Runs the CLI's program in this process, which is far quicker than starting the bundle.
import { Readable } from "node:stream";
import { vi } from "vitest";
import { reportFailure } from "../../src/cli/failure.ts";
import { createProgram } from "../../src/cli/program.ts";
import { scratchDir } from "../support/repository.ts";

const CACHING = ["diff", "check", "fix", "hook", "replay", "task", "graph"];
const SETTINGS = /^(GITHUB_|GH_|GITLAB_|GITEA_|CI_|DIFFHALO_MODEL|PRE_COMMIT_)/;

/** Answers as `runCli` does. It borrows the process's folder, environment and output, so make one call at a time. */
export async function callCli([command, ...rest], { cwd = scratchDir(), env = {}, input = "" } = {}) {
  // No test may touch the user's cache. A later flag wins.
  const cache = CACHING.includes(command) ? ["--cache-dir", scratchDir()] : [];
  const args = command ? [command, ...cache, ...rest] : [];
  const before = { cwd: process.cwd(), env: process.env };
  process.chdir(cwd);
  const inherited = Object.entries(process.env).filter(([name]) => !SETTINGS.test(name));
  process.env = { ...Object.fromEntries(inherited), ...env };
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockReturnValue(true));
  const stdin = vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)]));
  try {
    const status = await createProgram()
      .parseAsync(args, { from: "user" })
      .then(() => 0, reportFailure);
    const [stdout, stderr] = spies.map(({ mock }) => mock.calls.map(([text]) => text).join(""));
    return { status, stdout, stderr };
  } finally {
    for (const spy of [...spies, stdin]) spy.mockRestore();
    process.env = before.env;
    process.chdir(before.cwd);
  }
}
