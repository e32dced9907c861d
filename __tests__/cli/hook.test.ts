import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepository, scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";

const SILENT = { status: 0, stdout: "", stderr: "" };
const library = (name) => ({ "store.py": `def ${name}(path):\n    return open(path)\n` });
const USER = "import store\nstore.load_all(1)\n";

const stop = (event, ...flags) =>
  callCli(["hook", "stop", ...flags], { input: typeof event === "string" ? event : JSON.stringify(event) });

function halfRenamed() {
  const repository = createRepository({ ...library("load_all"), "a.py": USER });
  repository.write(library("read_all"));
  return repository;
}

test("each lead is handed back once, with its patch, and never to an agent that a hook has sent back", async () => {
  const { dir, write, git, commit } = halfRenamed();
  const cache = ["--cache-dir", scratchDir()];
  const event = { session_id: "1", cwd: dir, stop_hook_active: false };
  expect(await stop({ ...event, stop_hook_active: true }, ...cache)).toEqual(SILENT);
  expect(JSON.parse((await stop(event, ...cache)).stdout)).toEqual({
    decision: "block",
    reason: expect.stringMatching(/1 place.*\n\na.py:2: .*\ndiff --git .*\n\+store.read_all\(1\)$/s),
  });
  expect(await stop(event, ...cache)).toEqual(SILENT);

  git("checkout", "--quiet", "-b", "work");
  commit();
  write({ "b.py": USER });
  const { reason } = JSON.parse((await stop(event, ...cache)).stdout);
  expect(reason.match(/^\w.py:\d/gm)).toEqual(["b.py:2"]);
});

test("Cursor gets a follow-up, when it has finished by itself, even with no default branch", async () => {
  const { dir, git } = halfRenamed();
  git("branch", "--move", "other");
  const event = { status: "completed", loop_count: 0, workspace_roots: [scratchDir(), dir] };
  for (const other of [{ status: "aborted" }, { loop_count: 1 }])
    expect(await stop({ ...event, ...other })).toEqual(SILENT);
  const { stdout } = await stop(`\ufeff${JSON.stringify(event)}\r\n`);
  expect(JSON.parse(stdout)).toEqual({ followup_message: expect.stringContaining("a.py:2: ") });
});

test("no failure of its own holds an agent back", async () => {
  const { dir } = halfRenamed();
  for (const [problem, ...call] of [
    ["is not JSON", ""],
    ["is not a JSON object", "null"],
    ["stop_hook_active has the wrong type", { cwd: dir, stop_hook_active: "true" }],
    ["is not a git repository", {}],
    ["unknown option", { cwd: dir }, "--nonsense"],
    ["cannot write", { cwd: dir }, "--cache-dir", join(dir, "a.py")],
  ])
    expect(await stop(...call)).toEqual({ ...SILENT, stderr: expect.stringContaining(problem) });
});
