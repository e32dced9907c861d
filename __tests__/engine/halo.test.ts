import { expect, test } from "vitest";
import { changeGraph } from "../../src/engine.ts";
import { contextOf, shownAs } from "../support/context.ts";
import { createRepository } from "../support/repository.ts";

const filler = (count, indent = "  ") => Array.from({ length: count }, (_, n) => `${indent}step${n}();`).join("\n");

const SHOP = {
  "tax.ts": "/** The tax on an amount. */\nexport function taxOn(amount) {\n  return amount * 0.2;\n}\n",
  "price.ts": 'import { taxOn } from "./tax";\n\nexport function total(amount) {\n  return amount;\n}\n',
  "cart.ts": `import { total as sum } from "./price";\n\nexport function pay(cart) {\n${filler(150)}\n  charge(sum(cart));\n${filler(50)}\n}\n`,
  "price.test.ts": 'import { total } from "./price";\n\nit("adds up", () => {\n  expect(total(1)).toBe(1);\n});\n',
};
const TAXED = { "price.ts": SHOP["price.ts"].replace("return amount", "return amount + taxOn(amount)") };

test("shows the change in its function, then its definitions, callers and tests, each with a reason", async () => {
  const { markdown } = await contextOf(SHOP, TAXED, { tau: 0.3 });
  expect(markdown.slice(markdown.indexOf("## Change")).split("\n## Next")[0]).toMatchInlineSnapshot(`
"## Change

### \`price.ts\`
\`\`\`diff
@@ 1-5
 import { taxOn } from "./tax";
 
 export function total(amount) {
-  return amount;
+  return amount + taxOn(amount);
 }
\`\`\`

## Halo

### \`tax.ts\`
\`\`\`ts
@@ 1-4 used by total
/** The tax on an amount. */
export function taxOn(amount) {
  return amount * 0.2;
}
\`\`\`

### \`cart.ts\`
\`\`\`ts
@@ 3 calls total for its result
export function pay(cart) {
@@ 151-157
  step147();
  step148();
  step149();
  charge(sum(cart));
  step0();
  step1();
  step2();
\`\`\`

### \`price.test.ts\`
\`\`\`ts
@@ 3-5 calls total for its result
it("adds up", () => {
  expect(total(1)).toBe(1);
});
\`\`\`
"
`);
});

test("lists each changed symbol's callers, dependencies and tests", async () => {
  const { result } = await contextOf(SHOP, TAXED);
  expect(result.symbols).toMatchObject([
    {
      ...{ name: "total", status: "modified", unsearched: 0 },
      callers: { total: 1, sites: [{ path: "cart.ts", line: 154, symbol: "pay", shown: true }] },
      dependencies: { sites: [{ path: "tax.ts", line: 2, symbol: "taxOn" }] },
      tests: { sites: [{ path: "price.test.ts", line: 4, symbol: "adds up" }] },
    },
  ]);
  expect(result).toMatchObject({ budget: 10_000, coverage: 1 });
  expect(result.diagnostics.rounds[0]).toMatchObject({ round: 1, gain: 1 });
});

test("the default budget grows above 500 changed lines", async () => {
  expect((await contextOf(SHOP, { "long.txt": "line\n".repeat(501) })).result.budget).toBe(15_000);
});

test("a call through a supertype counts as a caller, and a constructor's callers name its class", async () => {
  const store = (size) =>
    `from base import Store\n\nclass Disk(Store):\n    def __init__(self):\n        self.size = ${size}\n\n    def load(self):\n        return ${size}\n`;
  const before = {
    "base.py": "class Store:\n    def load(self): ...\n",
    "disk.py": store(1),
    "app.py":
      "from base import Store\nfrom disk import Disk\n\ndef show(store: Store):\n    print(store.load())\n\ndef make():\n    return Disk()\n",
  };
  const { result } = await contextOf(before, { "disk.py": store(2) });
  const callers = Object.fromEntries(
    result.symbols.map(({ name, callers }) => [name, callers.sites.map(({ symbol }) => symbol)]),
  );
  expect(callers).toEqual({ "Disk.__init__": ["make"], "Disk.load": ["show"] });
});

test("a function inside a body that was parsed late is a fragment of its own", async () => {
  const outer = `import { total } from "./price";\nexport function outer() {\n  function inner() {\n    return total(1);\n  }\n  return inner;\n}\n`;
  const context = await contextOf({ ...SHOP, "cart.ts": `${outer}${filler(130, "")}\n` }, TAXED);
  expect(shownAs(context, "caller")["cart.ts"]).toContain("  function inner() {\n    return total(1);\n  }");
  expect(context.result.symbols[0].callers.sites).toMatchObject([{ symbol: "outer.inner", line: 4 }]);
});

test("no more than 200 fragments are shown, whatever the budget", async () => {
  const names = Array.from({ length: 260 }, (_, n) => `value${n}`);
  const before = { "values.ts": names.map((name) => `export const ${name} = 1;\n`).join("\n") };
  const use = `import * as v from "./values";\n${names.map((name) => `v.${name};`).join("\n")}\n`;
  const { result } = await contextOf(before, { "use.ts": use }, { budget: 100_000, tau: 0 });
  expect([result.fragments.length, result.stop]).toEqual([200, "fragment-limit"]);
});

test("the graph has an edge of each kind", async () => {
  const shape = (body) => `
    --- shape.ts
    import { Base, type Size, count, grow, limit } from "./base";
    export class Shape extends Base {
      area(size: Size) { ${body} }
    }
    --- shape.test.ts
    import { Shape } from "./shape";
    it("has an area", () => { new Shape().area(1); });`;
  const base = `
    --- base.ts
    export type Size = number;
    export const limit = 1;
    export let count = 0;
    export function grow() {}
    export class Base {
      area(size: Size) {}
    }
    --- notes.txt
    The zebra word appears here too.`;
  const { dir } = createRepository(base, shape("count = grow(limit); /* zebra */"));
  const { nodes } = await changeGraph({ repo: dir, range: "HEAD^!" });
  expect([...new Set(nodes.flatMap(({ edges }) => edges.map(({ kind }) => kind)))].sort()).toEqual(
    "call containment import inherits lexical modifies overrides reference test type".split(" "),
  );
});

test("a committed bundle is named, and leaves the budget to the source", async () => {
  const { result } = await contextOf(SHOP, { ...TAXED, "dist/main.js": "export const total = 1;\n" });
  expect(result.omitted).toEqual([{ path: "dist/main.js", reason: "added, generated" }]);
});

test("a name that only moves within a list of imports is not likely to be needed", async () => {
  const names = "export const alpha = 1;\nexport const beta = 2;\n";
  const before = { "names.ts": names, "use.ts": 'import { alpha } from "./names";\n\nshow(alpha);\n' };
  const after = { "use.ts": 'import { alpha, beta } from "./names";\n\nshow(alpha);\nshow(beta);\n' };
  const likely = (await contextOf(before, after)).result.fragments.filter(({ confidence }) => confidence > 0.2);
  expect(likely.filter(({ role }) => role === "definition").map(({ symbol }) => symbol)).toEqual(["beta"]);
});

test("Go's blank name has no users", async () => {
  const before = { "a.go": "package a\n\ntype T struct{}\n", "b.go": "package a\n\nfunc f() {\n\t_ = g()\n}\n" };
  const { result } = await contextOf(before, { "a.go": `${before["a.go"]}\nvar _ error = T{}\n` });
  expect(result.fragments.filter(({ role }) => role === "caller")).toEqual([]);
});
