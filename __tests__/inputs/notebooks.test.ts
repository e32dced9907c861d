import { expect, test } from "vitest";
import { check } from "./check.ts";

const code = (source, image = "A") => ({
  cell_type: "code",
  source: source.split(/(?<=\n)/),
  outputs: [{ output_type: "display_data", data: { "image/png": image.repeat(5000) } }],
});
const prose = (source) => ({ cell_type: "markdown", source });
const notebook = (cells, language = "python") => JSON.stringify({ cells, metadata: { kernelspec: { language } } });
const edit = (before, after) => check({ "a.ipynb": notebook(before) }, { "a.ipynb": notebook(after) });
const lib = (rate) => `def price(n):\n    return n * ${rate}\n`;

test("a changed line shows in its cell, without the image that changed with it", async () => {
  const cells = (n, image) => [prose("# Prices"), code("from lib import price"), code(`n = 1\nprice(${n})`, image)];
  const { fragments, markdown, paths } = await check(
    { "lib.py": lib(2), "a.ipynb": notebook(cells(1, "A")) },
    { "a.ipynb": notebook(cells(2, "B")) },
  );
  expect(fragments.find(({ cell }) => cell === 3)).toMatchObject({ role: "changed", ranges: [[1, 2]] });
  expect(markdown).toContain("@@ cell 3: 1-2\n n = 1\n-price(1)\n+price(2)\n");
  expect(markdown).not.toMatch(/AAAA|BBBB/);
  expect(markdown).not.toContain("\u001e");
  expect(paths("definition")).toContain("lib.py");
});

test("callers are found among magics, but not in prose or a shell cell", async () => {
  const cells = [
    prose("price(0) isn't code"),
    code("%matplotlib inline\n!pip install lib\nfrom lib import price"),
    code("%%bash\nprice(1)"),
    code("if True:\n    !ls\n%time price(2)"),
  ];
  const { symbols } = await check({ "lib.py": lib(2), "a.ipynb": notebook(cells) }, { "lib.py": lib(3) });
  const sites = symbols[0].callers.sites.filter(({ cell }) => cell !== 2);
  expect(sites).toMatchObject([{ path: "a.ipynb", cell: 4, line: 3, shown: true }]);
});

test("every fragment is its own cell's lines, when cells come and go", async () => {
  const base = ["a = 1", "b = 2\nc = 3", "d = 4", "e = 5"];
  const head = ["x = 0", "def f():\n    pass", "a = 1", "d = 4\ny = 6", "e = 5"];
  const { fragments, symbols, markdown } = await edit(...[base, head].map((cells) => cells.map((one) => code(one))));
  for (const { side, cell, ranges, text } of fragments) {
    const lines = { base, head }[side][cell - 1].split("\n");
    expect(text).toBe(ranges.map(([first, last]) => lines.slice(first - 1, last).join("\n")).join("\n⋮\n"));
  }
  expect(markdown.split("\n")).toEqual(expect.arrayContaining(["+x = 0", "+y = 6", "-b = 2", "-c = 3"]));
  expect(symbols.find(({ name }) => name === "f")).toMatchObject({ cell: 2, line: 1 });
});

test("a notebook that was only run again says so", async () => {
  const { markdown, fragments } = await edit([code("a = 1", "A")], [code("a = 1", "B")]);
  expect(fragments).toEqual([]);
  expect(markdown).toContain("only outputs or metadata changed");
});

test("images inside prose are left out", async () => {
  const { markdown } = await edit([], [prose(`![plot](data:image/png;base64,${"A".repeat(500)})`)]);
  expect(markdown).toContain("+![plot](data:image/png;base64,…)");
});

test("another kernel's cells are text", async () => {
  const { markdown, symbols } = await check({}, { "a.ipynb": notebook([code("rate = 2")], "R") });
  expect(markdown).toContain("@@ cell 1: 1\n+rate = 2");
  expect(symbols).toEqual([]);
});

test.each(["<<<<<<< HEAD", "null", '{"cells":[null]}'])("a broken notebook is named: %s", async (text) => {
  const { reasons, paths } = await check({}, { "a.ipynb": text, "lib.py": lib(2) });
  expect(reasons).toEqual({ "a.ipynb": "added, not a readable notebook" });
  expect(paths("changed")).toEqual(["lib.py"]);
});

test("a lead's places are lines of cells, and never what separates them", async () => {
  const [helper, use] = [code("def load_all():\n    pass"), code("n = 1\nload_all()")];
  const { leads, markdown } = await edit([code("a = 1"), helper, use], [code("a = 1"), use, code("b = 2")]);
  expect(leads).toMatchObject([{ cell: 2, line: 2, anchor: { cell: 3, line: 1 } }]);
  expect(markdown).toContain("`a.ipynb, cell 2:2`");
});

const calledIn = (cells, options) =>
  check({ "lib.py": lib(2), "a.ipynb": notebook(cells.map((one) => code(one))) }, { "lib.py": lib(3) }, options);

test("the halo keeps cells apart, though one's lines seem to go on from another's", async () => {
  const cells = [
    "from lib import price\ndef a():\n    price(1)",
    "",
    "",
    "",
    "",
    "\n\n\ndef g():\n    n = 2\n    price(n)",
  ];
  expect((await calledIn(cells)).markdown).toMatch(/@@ cell 1: \d-3 calls price.*@@ cell 6: 4-6/s);
});

test("a near miss is counted within its cell", async () => {
  const calls = Array.from({ length: 12 }, (_, n) => `def use${n}():\n    price(${n})\n\n\n`).join("");
  const { nearMisses } = (await calledIn(["from lib import price", calls], { budget: 250 })).diagnostics;
  const { cell, line, symbol } = nearMisses.find(({ symbol }) => symbol?.startsWith("use"));
  expect([cell, `use${Math.floor((line - 1) / 4)}`]).toEqual([2, symbol]);
});
