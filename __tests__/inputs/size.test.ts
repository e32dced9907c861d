import { expect, test } from "@jest/globals";
import { createRepository } from "../support/repository.ts";
import { check, contextOf } from "./check.ts";

const link = (i, count, step) => {
  const next = (i + 1) % count;
  return `import { f${next} } from "./m${next}";\nexport function f${i}(n) {\n  return f${next}(n + ${step});\n}\n`;
};
const cycle = (count, step) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${i}.ts`, link(i, count, step)]));

test("an import cycle is explored only near the change", async () => {
  const { paths, diagnostics } = await check(cycle(500, 1), { "m7.ts": link(7, 500, 2) });
  expect(paths("caller")).toContain("m6.ts");
  expect(paths("definition")).toContain("m8.ts");
  expect(diagnostics.rounds.at(-1).files).toBeLessThan(100);
}, 30_000);

test("a wide diff keeps its budget and counts what it omits", async () => {
  const repo = createRepository(cycle(300, 1), cycle(300, 2));
  for (const budget of [200, 3000]) {
    const { paths, omitted, markdown } = await contextOf(repo, { options: { budget } });
    expect(paths("changed").length).toBeGreaterThan(0);
    expect(paths("changed").length + omitted.length).toBe(300);
    const named = markdown.match(/^- `/gm)?.length ?? 0;
    expect(markdown).toMatch(new RegExp(`^- ${omitted.length - named} (more )?files$`, "m"));
  }
}, 30_000);

test.each([
  ["rewritten", (lines) => lines("after")],
  ["deleted", () => null],
])("a long file that is %s shows what fits of its change", async (_, after) => {
  const lines = (word) => Array.from({ length: 400 }, (_, i) => `${word} line ${i} of a rather long text\n`).join("");
  const { fragments, reasons } = await check({ "a.txt": lines("before") }, { "a.txt": after(lines) }, { budget: 300 });
  expect(fragments[0].patch).toContain("-before line 0 ");
  expect(reasons["a.txt"]).toContain("over the budget");
});
