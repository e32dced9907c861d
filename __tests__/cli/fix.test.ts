import * as fs from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { diffCheck } from "../../src/engine.ts";
import { planFixes } from "../../src/fix/plan.ts";
import { writeAll } from "../../src/fix/write.ts";
import { applyPatches } from "../support/patches.ts";
import { IS_WINDOWS } from "../support/platform.ts";
import { createRepository, scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";

// The real file system, which a test can make fail at a chosen call.
vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync), fsyncSync: vi.fn(real.fsyncSync) };
});
afterEach(() => vi.resetAllMocks());

const library = (name) => ({ "store.py": `def ${name}(path):\n    return open(path)\n` });
const wide = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const users = (name) => ({
  "plain.py": `import store\nstore.${name}(1)\n`,
  "crlf.py": `import store\r\n\nstore.${name}(1)\r\nx = 1`,
  "marked.py": `\ufeffimport store; store.${name}("😀"); store.${name}(2)\n`,
  "little.py": wide(`import store\r\nx = "日本", store.${name}(1)\r\n`),
  "big.py": wide(`import store\nstore.${name}(1)\n`).swap16(),
  "latin.py": Buffer.from(`import store\n# café\nstore.${name}(1)\n`, "latin1"),
  "secret.py": `import store\npassword = "Zq8vT3mLp0Xw7RbN2kYd"\nstore.${name}(1)\n`,
  "tools/run.py": `import store\nstore.${name}(1)\n`,
});
const [BEFORE, AFTER] = [users("load_all"), users("read_all")];
const bytesOf = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

function renamed() {
  const repository = createRepository({ ...library("load_all"), ...BEFORE }, library("read_all"));
  const at = (path) => join(repository.dir, path);
  return {
    ...repository,
    at,
    run: (...args) => callCli(args, { cwd: repository.dir }),
    onDisk: () => Object.fromEntries(Object.keys(BEFORE).map((path) => [path, fs.readFileSync(at(path))])),
  };
}

test("every patch is applied, past the fifth too, keeping encodings, line ends and modes, and only once", async () => {
  const { run, onDisk, at, git } = renamed();
  fs.chmodSync(at("tools/run.py"), 0o751);
  const { mode } = fs.statSync(at("tools/run.py"));
  expect(await run("fix", "HEAD~1")).toMatchObject({ status: 0, stderr: expect.stringMatching(/ in 8 files.\n$/) });
  expect(onDisk()).toEqual(bytesOf(AFTER));
  expect(fs.statSync(at("tools/run.py")).mode).toBe(mode);
  expect(await run("fix", "HEAD~1")).toEqual({ status: 0, stdout: "", stderr: "No lead has a patch.\n" });
  expect(git("ls-files", "--others")).toBe("");
});

test("a dry run prints what git can apply, with no secret, and an id picks one lead", async () => {
  const { run, onDisk } = renamed();
  const { stdout } = await run("fix", "HEAD~1", "--dry-run");
  expect(onDisk()).toEqual(bytesOf(BEFORE));
  expect(stdout).not.toContain("Zq8v");
  const shown = (files) =>
    Object.fromEntries(["plain.py", "crlf.py", "marked.py", "tools/run.py"].map((path) => [path, files[path]]));
  expect(applyPatches(shown(BEFORE), [stdout])).toEqual(shown(AFTER));

  const [id] = /^\w+(?= secret.py)/m.exec(stdout);
  expect(await run("fix", "HEAD~1", "--id", `${id},nope`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no lead has the id "nope"'),
  });
  await run("fix", "HEAD~1", "--id", id);
  expect(onDisk()).toEqual(bytesOf({ ...BEFORE, "secret.py": AFTER["secret.py"] }));
});

test.skipIf(IS_WINDOWS)("a changed file and a link are left alone, and a checkout's own line ends kept", async () => {
  const { run, onDisk, at, write } = renamed();
  const outside = scratchDir();
  for (const path of ["tools", "big.py"]) {
    fs.renameSync(at(path), join(outside, path));
    fs.symlinkSync(join(outside, path), at(path));
  }
  const edited = { "crlf.py": `# new\n${BEFORE["crlf.py"]}` };
  const withCrlf = (files) => ({ "plain.py": files["plain.py"].replaceAll("\n", "\r\n") });
  write({ ...edited, ...withCrlf(BEFORE) });
  const { status, stderr } = await run("fix", "HEAD^!");
  expect(status).toBe(1);
  expect(stderr).toContain("crlf.py is not as it was analysed");
  expect(stderr).toContain("tools/run.py is reached through a symbolic link");
  const linked = { "tools/run.py": BEFORE["tools/run.py"], "big.py": BEFORE["big.py"] };
  expect(onDisk()).toEqual(bytesOf({ ...AFTER, ...edited, ...linked, ...withCrlf(AFTER) }));
});

test("a checkout that lacks the change gets none of its patches", async () => {
  const { run, onDisk, git } = renamed();
  git("checkout", "--quiet", "--detach", "HEAD~1");
  const { status, stderr } = await run("fix", "HEAD..main");
  expect([status, stderr]).toEqual([1, expect.stringContaining("it follows an edit to store.py, which is not as")]);
  expect(onDisk()).toEqual(bytesOf(BEFORE));
});

test("a patch is taken whole or not at all", async () => {
  const { dir, onDisk } = renamed();
  const { checked } = await diffCheck({ repo: dir, range: "HEAD~1" });
  const on = (path, line, column, end, text) => ({
    file: checked.workspace.openRegardless(path),
    from: { line, column },
    to: { line, column: end },
    text,
  });
  const shared = on("plain.py", 2, 6, 14, "first");
  const withPatch = [
    [shared],
    [on("tools/run.py", 2, 0, 5, "other"), on("plain.py", 2, 10, 17, "second()")],
    [shared, on("crlf.py", 3, 0, 0, "y = 2\n")],
    [on("secret.py", 3, 0, 0, "(")],
    [on("latin.py", 3, 0, 0, "é = ")],
    [on("latin.py", 2, 6, 6, "s")],
  ].map((patch) => ({ ...checked.leads.open[0], patch }));
  const { refused, rewrites } = planFixes({ ...checked, leads: { withPatch } });
  expect(refused.map(({ reason }) => reason)).toEqual([
    "it overlaps another patch to plain.py",
    "it would add a syntax error to secret.py",
    ...Array(2).fill("it cannot be written in the encoding of latin.py"),
  ]);
  writeAll(rewrites);
  const patched = {
    "plain.py": "import store\nstore.first(1)\n",
    "crlf.py": BEFORE["crlf.py"].replace("\n\n", "\n\ny = 2\r\n"),
  };
  expect(onDisk()).toEqual(bytesOf({ ...BEFORE, ...patched }));
});

test("a write that is interrupted, or overtaken by an edit, changes no file and leaves none behind", async () => {
  const { dir, onDisk, git, write } = renamed();
  const { rewrites } = planFixes((await diffCheck({ repo: dir, range: "HEAD~1" })).checked);
  for (const call of [fs.fsyncSync, fs.renameSync]) {
    const real = call.getMockImplementation();
    call.mockImplementationOnce(real).mockImplementationOnce(() => {
      // All that a killed run would leave.
      for (const [path, bytes] of Object.entries(onDisk()))
        expect([bytesOf(BEFORE)[path], bytesOf(AFTER)[path]]).toContainEqual(bytes);
      throw new Error("the disk is full");
    });
    expect(() => writeAll(rewrites)).toThrow("no file was changed: the disk is full");
    expect(git("status", "--porcelain")).toBe("");
  }
  const { path } = rewrites.at(-1);
  write({ [path]: "x = 1\n" });
  expect(() => writeAll(rewrites)).toThrow(`no file was changed: ${path} is not as it was analysed`);
  expect(git("status", "--porcelain")).toBe(`M ${path}`);
});
