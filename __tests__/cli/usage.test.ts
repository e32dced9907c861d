import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EVENT_OPTIONS, FILE_OPTIONS, optionFields, TASK_OPTIONS } from "../../src/config/options.ts";
import { scratchDir } from "../support/repository.ts";
import { callCli } from "./call-cli.ts";
import { createShop, LAST_COMMIT, runCli } from "./run-cli.ts";

const shop = createShop();
shop.write({ "broken.yml": "tau: 0\nbugdet: 900\n" });

test("--version is the package's", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(runCli(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
});

test("--help has a flag for every option, and examples", async () => {
  const { status, stdout } = await callCli(["diff", "--help"]);
  expect(status).toBe(0);
  for (const { name } of optionFields())
    expect(stdout.includes(`--${name}`)).toBe(![...EVENT_OPTIONS, ...FILE_OPTIONS, ...TASK_OPTIONS].includes(name));
  expect(stdout).toContain("Examples:");
});

test("no command is bad usage, answered with the help", () => {
  expect(runCli([])).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining("Usage: diffhalo") });
});

test.each([
  [["dif"], /unknown command 'dif'.*Did you mean diff.*--help/],
  [["diff", "--bugdet", "900"], /unknown option '--bugdet'.*Did you mean --budget/],
  [["graph", "--fail-on", "stale-caller"], /unknown option '--fail-on'/],
  [["diff", "main", "feature"], /too many arguments/],
  [["diff", "--format", "pdf"], /markdown, json, yaml/],
  [["diff", "--budget", "199"], /--budget: .*at least 200.*Correct the value/],
  [["diff", "--weights", "cal=1"], /--weights: .*did you mean "call"/],
  [["diff", "--config", "broken.yml"], /broken\.yml, line 2: .*"bugdet".*Correct the file/],
  [["diff", "--config", "absent.yml"], /cannot read absent\.yml/],
  [["diff", "nowhere..HEAD"], /nowhere.*Check the spelling/],
  [["diff", "--", "--output=x..HEAD"], /--output=x/],
  [["diff", "--repo", scratchDir()], /Run inside a git repository/],
  [["diff", LAST_COMMIT, "-o", "absent/out.md"], /cannot write absent\/out\.md.*Choose a file/],
])("%j exits 2 with one line", async (args, message) => {
  const { status, stdout, stderr } = await callCli(args, { cwd: shop.dir });
  expect({ status, stdout, stderr }).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^diffhalo: .+\n$/),
  });
  expect(stderr).toMatch(message);
});

test("a broken config in the repository exits 2 and names its line", async () => {
  const { dir, write } = createShop();
  write({ ".github/diffhalo.yml": "\nbudget: lots\n" });
  const { status, stderr } = await callCli(["diff", LAST_COMMIT], { cwd: dir });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^diffhalo: \.github\/diffhalo\.yml, line 2: budget .+\n$/);
});

test("a machine without git exits 1", () => {
  const { status, stderr } = runCli(["diff"], { cwd: shop.dir, env: { PATH: scratchDir() } });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^diffhalo: git was not found\. Install git.+\n$/);
});
