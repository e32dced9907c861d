import { expect, test } from "vitest";
import { linksFrom } from "../../src/resolve/links.ts";
import { Resolver } from "../../src/resolve/resolver.ts";
import { countTokens } from "../../src/text/tokens.ts";
import { openChange } from "../../src/workspace/open.ts";
import { runCli } from "../cli/run-cli.ts";
import { importRepository } from "../support/imported.ts";
import { createRepository } from "../support/repository.ts";
import { check, contextOf, SHOP } from "./check.ts";

const link = (i, count, step) => {
  const next = (i + 1) % count;
  return `import { f${next} } from "./m${next}";\nexport function f${i}(n) {\n  return f${next}(n + ${step});\n}\n`;
};
const cycle = (count, step) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${i}.ts`, link(i, count, step)]));

test("an import cycle of 15,000 files is explored only near the change", async () => {
  const { paths, diagnostics } = await contextOf(importRepository(cycle(15_000, 1), { "m7.ts": link(7, 15_000, 2) }));
  expect(paths("caller")).toContain("m6.ts");
  expect(paths("definition")).toContain("m8.ts");
  expect(diagnostics.rounds.at(-1).files).toBeLessThan(100);
}, 60_000);

test("a diff of 1,200 files keeps its budget and counts what it omits", async () => {
  const { dir } = importRepository(cycle(1200, 1), cycle(1200, 2));
  const args = ["diff", "HEAD^!", "--repo", dir, "--budget", "1000", "--no-cache"];
  const { status, stdout } = runCli(args, { env: { NODE_OPTIONS: "--max-old-space-size=112" } });
  expect(status).toBe(0);
  expect(countTokens(stdout)).toBeLessThanOrEqual(1000);
  const [shown, named] = [/^```diff$/gm, /^- `/gm].map((pattern) => stdout.split("## Halo")[0].match(pattern).length);
  expect(stdout).toContain(`- ${(1200 - shown - named).toLocaleString("en")} more files\n`);
}, 60_000);

test("a diff far over its budget leaves room for signatures and the halo", async () => {
  const step = (i, added) =>
    `import { price } from "./price";\nexport function step${i}(n) {\n${"  first(n);\n".repeat(4)}${added}${"  last(n);\n".repeat(4)}}\n`;
  const steps = (added) => Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`s${i}.ts`, step(i, added)]));
  const repo = importRepository({ ...SHOP, ...steps("") }, steps("  price(n);\n"));
  const { paths, fragments, tokens } = await contextOf(repo, { options: { budget: 1000 } });
  expect(paths("definition")).toEqual(["price.ts"]);
  expect(fragments.filter(({ text }) => text.includes("function step")).length).toBeGreaterThan(10);
  expect(tokens).toBeGreaterThan(950);
});

test.each([
  ["rewritten", (lines) => lines("after")],
  ["deleted", () => null],
])("a long file that is %s shows what fits of its change", async (_, after) => {
  const lines = (word) => Array.from({ length: 400 }, (_, i) => `${word} line ${i} of a rather long text\n`).join("");
  const { fragments, reasons } = await check({ "a.txt": lines("before") }, { "a.txt": after(lines) }, { budget: 300 });
  expect(fragments[0].patch).toContain("-before line 0 ");
  expect(reasons["a.txt"]).toContain("over the budget");
});

test("a use of a variable that is assigned on every line links to the nearest assignments alone", async () => {
  const script = (step) => ({ "a.py": `x = 0\n${"x = x + 1\n".repeat(100)}x = x + ${step}\n` });
  const { workspace } = await openChange({ repo: createRepository(script(1), script(2)).dir, range: "HEAD^!" });
  const lines = linksFrom(new Resolver(workspace), workspace.open("a.py"), [102]).map(({ target }) => target.line);
  expect([Math.min(...lines), Math.max(...lines)]).toEqual([83, 102]);
});
