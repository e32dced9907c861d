import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

const PROJECT = {
  "price.ts": "// Adds teh tax.\nexport function total(amount) {\n  return amount * 1.2;\n}\n",
  "cart.ts": 'import { total } from "./price";\n\nexport const pay = (cart) => total(cart.amount);\n',
  "README.md": "# Shop\n\nCall `total` for teh price.\n",
  "CHANGELOG.md": "# Changes\n\n- `total` adds tax.\n",
  AUTHORS: Array.from({ length: 200 }, (_, n) => `Author ${n} <author${n}@example.invalid>\n`).join(""),
  ".github/workflows/ci.yml": "jobs:\n  test:\n    steps:\n      - uses: actions/checkout@v4\n",
  ".github/workflows/docs.yml": "jobs:\n  docs:\n    steps:\n      - uses: actions/checkout@v4\n",
};
const edit = (path, old, now) => ({ [path]: PROJECT[path].replace(old, now) });
const haloOf = ({ result }) => result.fragments.filter(({ role }) => role !== "changed");

test.each([
  ["a typo in a comment", edit("price.ts", "teh", "the")],
  ["a typo in a doc", edit("README.md", "teh", "the")],
  ["a changelog line", edit("CHANGELOG.md", "- `total`", "- `pay` takes a cart.\n- `total`")],
  ["a new author", edit("AUTHORS", "Author 9 ", "Author 999 <new@example.invalid>\nAuthor 9 ")],
  ["an action's version", edit(".github/workflows/ci.yml", "@v4", "@v5")],
])("%s gets no halo", async (_, after) => {
  const context = await contextOf(PROJECT, after);
  expect(haloOf(context)).toEqual([]);
  expect(context.result.findings).toEqual([]);
});

test("the header says what was followed, and claims no share of needs", async () => {
  const after = { ...edit("price.ts", "1.2", "1.25"), "lib/tax.ex": "defmodule Tax do\n  def rate, do: 0.25\nend\n" };
  const { markdown, result } = await contextOf(PROJECT, after);
  expect(markdown).toContain("Not looked at: the syntax of 1 file; whether the change works.");
  expect(markdown).not.toMatch(/% of|direct needs/);
  expect(result).toMatchObject({ coverage: 1, checked: { parsed: 1, asText: ["lib/tax.ex"] } });
});

test("tau is a price: a higher one keeps only the surer fragments, and 0 keeps all", async () => {
  const callers = Array.from({ length: 25 }, (_, n) => [`job${n}.ts`, PROJECT["cart.ts"].replace("pay", `job${n}`)]);
  const files = { ...PROJECT, ...Object.fromEntries(callers) };
  const [dear, free] = await Promise.all(
    [0.3, 0].map(async (tau) => haloOf(await contextOf(files, edit("price.ts", "1.2", "1.25"), { tau }))),
  );
  expect(dear.length).toBeGreaterThan(0);
  expect(Math.min(...dear.map(({ confidence }) => confidence))).toBeGreaterThan(0.1);
  expect(free.length).toBeGreaterThan(25);
});

test("a diff that would fill the budget leaves room for its caller", async () => {
  const table = (factor) =>
    Array.from({ length: 300 }, (_, n) => `export const rate${n} = ${n * factor};\n// ${n}\n`).join("");
  const after = { ...edit("price.ts", "(amount)", "(amount, rate = 2)"), "rates.ts": table(7) };
  const context = await contextOf({ ...PROJECT, "rates.ts": table(3) }, after, { budget: 1500 });
  expect(context.result.omitted.map(({ path }) => path)).toEqual(["rates.ts"]);
  expect(haloOf(context).map(({ path }) => path)).toContain("cart.ts");
});
