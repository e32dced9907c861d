// Runs a project's tests in a virtual environment of pinned packages.
import { execFileSync, spawnSync } from "node:child_process";
import { join, resolve } from "node:path";

const PACKAGES = ["pytest==7.4.4", "pygments==2.19.2", "markdown-it-py==3.0.0"];
/** A mutation may loop for ever. Processor time, unlike the clock, does not depend on the load. */
const CPU_SECONDS = 5;

export interface TestRun {
  /** "broken": the tests did not load, or did not end. */
  outcome: "passed" | "failed" | "broken";
  output: string;
}

export class Pytest {
  private readonly python: string;

  constructor(
    venv: string,
    private readonly dir: string,
    sources: string[],
  ) {
    this.python = join(resolve(venv), "bin/python");
    execFileSync("python3", ["-m", "venv", venv]);
    execFileSync(this.python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...PACKAGES]);
    // Bytecode that is checked by time and size would miss an edit of the same length in the same second.
    execFileSync(this.python, ["-m", "compileall", "-q", "--invalidation-mode=checked-hash", ...sources], { cwd: dir });
  }

  /** Stops at the first failure. */
  run(file: string): TestRun {
    const pytest = [this.python, "-m", "pytest", "-xq", "--tb=short", "-p", "no:cacheprovider", file];
    const { status, stdout } = spawnSync("/bin/sh", ["-c", `ulimit -t ${CPU_SECONDS}; exec "$@"`, "sh", ...pytest], {
      cwd: this.dir,
      encoding: "utf8",
      timeout: 60_000,
      // A model's line runs here, so its key is not passed on.
      env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1" },
    });
    // Without what differs from run to run.
    const output = stdout
      .replaceAll(`${this.dir}/`, "")
      .replace(/ at 0x[0-9a-f]+| in \d+\.\d+s/g, "")
      .trim();
    return { outcome: status === 0 ? "passed" : status === 1 ? "failed" : "broken", output };
  }
}
