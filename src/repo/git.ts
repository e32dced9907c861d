// Runs git in one folder, shielded from the hooks, prompts and inherited variables that could change its answers.

import { spawn } from "node:child_process";
import { DiffhaloError } from "../errors.ts";

export interface RunOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** Takes the output as it comes, in place of the outcome. `stop` ends git, and no more comes. */
  onOutput?: (chunk: Buffer, stop: () => void) => void;
}

export interface GitOutcome {
  status: number;
  stdout: Buffer;
  stderr: string;
}

// Git exports these to hooks and aliases, where they would point us at another repository or change a diff.
const INHERITED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|NAMESPACE|EXTERNAL_DIFF|DIFF_OPTS)$/i;

// The repository is only read: git may not prompt, fetch absent blobs, refresh the index or start a file watcher.
const QUIET_ENV = { LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" };
const QUIET_FLAGS = ["-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"];
const PROGRAM_KEYS = String.raw`^(filter\..*\.(clean|process|required)|hook\..*\.command)$`;

export class Git {
  constructor(
    readonly dir: string,
    private readonly signal?: AbortSignal,
    private readonly env: Record<string, string> = {},
    private readonly flags: string[] = QUIET_FLAGS,
  ) {}

  at(dir: string): Git {
    return new Git(dir, this.signal, this.env, this.flags);
  }

  withEnv(env: Record<string, string>): Git {
    return new Git(this.dir, this.signal, { ...this.env, ...env }, this.flags);
  }

  withConfig(settings: string[]): Git {
    return new Git(this.dir, this.signal, this.env, [...this.flags, ...settings.flatMap((setting) => ["-c", setting])]);
  }

  /** For commands that write an index or refs. Those run the filters and hooks that git's config defines, each by name. */
  async forWriting(): Promise<Git> {
    const keys = await this.ask(["config", "--name-only", "--get-regexp", PROGRAM_KEYS]);
    const turnOff = (key: string) =>
      key.startsWith("hook.")
        ? key.replace(/command$/, "enabled=false")
        : `${key}=${key.endsWith(".required") ? "false" : ""}`;
    return this.withConfig((keys?.split("\n") ?? []).map(turnOff));
  }

  /** Does not throw on a failing exit status, which the caller reads for itself. */
  attempt(args: string[], { input, env, onOutput }: RunOptions = {}): Promise<GitOutcome> {
    const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));
    const child = spawn("git", ["-C", this.dir, ...this.flags, ...args], {
      env: { ...inherited, ...QUIET_ENV, ...this.env, ...env },
      signal: this.signal,
      windowsHide: true,
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    const stop = () => {
      child.stdout.removeAllListeners("data").destroy();
      child.kill();
    };
    child.stdout.on("data", (chunk: Buffer) => (onOutput ? onOutput(chunk, stop) : stdout.push(chunk)));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    // Git may exit before it has read its input; the status says why.
    child.stdin.on("error", () => {}).end(input);
    return new Promise((resolve, reject) => {
      child.on("error", (error: NodeJS.ErrnoException) =>
        reject(error.code === "ENOENT" ? new DiffhaloError("git-missing", "git was not found") : error),
      );
      child.on("close", (status) =>
        resolve({ status: status ?? -1, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
      );
    });
  }

  async bytes(args: string[], options?: RunOptions): Promise<Buffer> {
    const outcome = await this.attempt(args, options);
    if (outcome.status !== 0) throw gitFailure(args, outcome);
    return outcome.stdout;
  }

  async text(args: string[], options?: RunOptions): Promise<string> {
    return withoutFinalNewline(await this.bytes(args, options));
  }

  /** The output, or undefined when git exits with a failure. */
  async ask(args: string[]): Promise<string | undefined> {
    const { status, stdout } = await this.attempt(args);
    return status === 0 ? withoutFinalNewline(stdout) : undefined;
  }
}

export function gitFailure(args: string[], { status, stderr }: GitOutcome): DiffhaloError {
  return new DiffhaloError("git-failed", `git ${args[0]} failed: ${stderr.trim() || `exit status ${status}`}`);
}

function withoutFinalNewline(output: Buffer): string {
  return output.toString().replace(/\r?\n$/, "");
}
