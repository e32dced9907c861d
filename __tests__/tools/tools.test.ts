import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { beforeAll, expect, test } from "vitest";
import { agentTools } from "../../src/index.ts";
import { createServer } from "../../src/mcp/server.ts";
import { codeTools } from "../../src/tools/code-tools.ts";
import { createRepository, filesOf, scratchDir } from "../support/repository.ts";

const SECRET = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const MANY = Array.from({ length: 700 }, (_, at) => `needle number ${at}`);
const { dir, git, write } = createRepository({
  ...filesOf(`
    --- shop/price.py
    def total(items):
        return sum(items)
    --- shop/views.py
    from flask import render_template
    from shop.price import total

    @app.get("/orders/<int:number>")
    def order(number):
        return render_template("order.html", amount=total([number]))
    --- shop/templates/order.html
    <p>{{ amount }}</p>
    --- schema.sql
    CREATE TABLE orders (
      paid_at TEXT
    );
    --- report.py
    QUERY = "SELECT paid_at FROM orders"  # no total here
    --- app/(shop)/[id]/page.ts
    export function Page(id) {
      const load = useCallback(() => {
        return fetch(\`/orders/\${id}\`);
      }, [id]);
      return load;
    }
    --- notes.md
    See /orders/7.
    --- .github/diffhalo.yml
    ignore: private
    --- .gitignore
    local.txt
  `),
  "settings.py": `TOKEN = "${SECRET}"\n`,
  ".env": "hidden\n",
  "private/notes.txt": "hidden\n",
  ...Object.fromEntries([..."uvwxyz"].map((name) => [`${name}.ts`, "run(() => {\n  Page(1, () => {\n  });\n});\n"])),
  "many.txt": MANY.join("\n"),
});
const outside = scratchDir();
writeFileSync(join(outside, "a.txt"), "hidden\n");
symlinkSync(outside, join(dir, "link"));
symlinkSync(dir, join(outside, "alias"));
write({ "local.txt": "hidden\n" });

const caller = (tools) => (name, args) => tools.find((tool) => tool.name === name).call(args);
const call = caller(codeTools({ repo: dir }));

test("find_references gives resolved uses, then text matches", async () => {
  expect(
    await call("find_references", { name: "total" }),
  ).toBe(`1 definition, 1 resolved use, 1 import, 1 line matched as text.

Definition of function total:
shop/price.py
  1: def total(items):

Uses of function total:
shop/views.py
  6: return render_template("order.html", amount=total([number]))

Imports:
shop/views.py
  2: from shop.price import total

Text matches for "total" (not resolved):
report.py
  1: QUERY = "SELECT paid_at FROM orders"  # no total here`);
});

test.each([
  ["GET /orders/:id", "route GET /orders/<int:number>", "app/(shop)/[id]/page.ts\n  3:"],
  ["orders.paid_at", "column orders.paid_at", "report.py\n  1:"],
  ["amount", "template variable amount", "shop/templates/order.html\n  1:"],
  ["order.html", "template templates/order.html", "shop/views.py\n  6:"],
  ["load", "local Page.load", "app/(shop)/[id]/page.ts\n  5:"],
])("find_references resolves %s", async (name, title, use) => {
  expect(await call("find_references", { name })).toContain(`Uses of ${title}:\n${use}`);
});

test("find_references finds a definition among many calls that look like one", async () => {
  expect(await call("find_references", { name: "Page" })).toContain("Definition of function Page:");
});

test.each([
  ["/api/orders/:id", "/orders/*"],
  ["unknown.paid_at", "paid_at"],
])("find_references seeks %s as the text %s", async (name, text) => {
  expect(await call("find_references", { name })).toContain(`Text matches for "${text}"`);
});

test.each([
  ["read_code", { path: "many.txt" }],
  ["search_code", { text: "needle" }],
  ["find_references", { name: "needle" }],
])("%s gives every line once, in answers that fit", async (name, args) => {
  const lines = [];
  for (let next = {}; next; ) {
    const answer = await call(name, { ...args, ...next });
    expect(answer.length).toBeLessThanOrEqual(8000);
    expect(answer.split("\n")[0]).toContain("700 lines");
    lines.push(...answer.match(/needle number \d+/g));
    const [, argument, value] = /call again with (\w+): (\d+)\.$/.exec(answer) ?? [];
    next = argument && { [argument]: value };
  }
  expect(lines).toEqual(MANY);
});

test("read_code takes a range, a folder, and an absolute path by any name of the root", async () => {
  for (const root of [dir, join(outside, "alias")])
    expect(await call("read_code", { path: join(root, "shop/price.py"), start: "2", end: null })).toBe(
      "shop/price.py has 2 lines.\n2:     return sum(items)",
    );
  expect(await call("read_code", { path: "shop/" })).toContain("\nprice.py\ntemplates/\nviews.py");
});

test.each([
  [{ path: join(outside, "a.txt") }, "outside the repository"],
  [{ path: "shop/../../a.txt" }, "outside the repository"],
  [{ path: "link/a.txt" }, "symlink"],
  [{ path: ".env" }, "may hold secrets"],
  [{ path: "private/notes.txt" }, "(ignored)"],
  [{ path: "local.txt" }, "not among the files"],
  [{ path: ".git/config" }, "not among the files"],
  [{ path: "price.py" }, 'Try "shop/price.py"'],
  [{ path: "report.py", start: 9 }, "has 1 line"],
  [{ path: "many.txt", start: 9, end: 3 }, "before start"],
  [{ file: "report.py" }, 'unknown argument "file". The arguments are path, start, end'],
  ["report.py", "expected object"],
])("read_code refuses %j", async (args, message) => {
  await expect(call("read_code", args)).rejects.toMatchObject({
    badInput: true,
    message: expect.stringContaining(message),
  });
});

test("a search finds nothing unread, and tells no right guess at a secret from a wrong one", async () => {
  expect(await call("search_code", { text: "hidden" })).toMatch(/^No line/);
  expect(await call("read_code", { path: "settings.py" })).not.toContain(SECRET);
  for (const [name, key, right] of [
    ["search_code", "text", SECRET.slice(0, 12)],
    ["find_references", "name", SECRET],
  ]) {
    const answerTo = async (guess) => (await call(name, { [key]: guess })).replace(guess, "");
    expect(await answerTo(right)).toBe(await answerTo(`${right}x`));
  }
});

test("the library's tools follow edits, and a range's tools see its head", async () => {
  const live = caller(agentTools({ repo: dir }));
  expect(await live("search_code", { text: "items, tax" })).toMatch(/^No line/);
  write({ "shop/price.py": "def total(items, tax):\n    return sum(items)\n" });
  expect(await live("search_code", { text: "items, tax" })).toMatch(/^1 line/);
  expect(await live("check", {})).toMatch(/^1 place to check.*\nshop\/views.py:6: .*tax/);
  write({ "shop/price.py": "def total_of(items):\n    return sum(items)\n" });
  expect(await live("check", {})).toMatch(/\nshop\/views.py:.*\ndiff --git .*\n\+[^\n]*total_of/s);
  const atHead = caller(codeTools({ repo: dir, range: "HEAD..HEAD" }));
  expect(await atHead("read_code", { path: "shop/price.py" })).toContain("def total(items):");
});

test("fetches nothing that a partial clone lacks", async () => {
  const repo = scratchDir();
  git("config", "uploadpack.allowFilter", "true");
  git("clone", "--bare", "--filter=blob:none", pathToFileURL(dir).href, repo);
  const objects = () => git("-C", repo, "count-objects", "-v");
  const before = objects();
  const read = caller(codeTools({ repo, useRepositoryConfig: false }))("read_code", { path: "report.py" });
  await expect(read).rejects.toThrow("absent from this clone");
  expect(objects()).toBe(before);
});

const client = new Client({ name: "test", version: "0" });
beforeAll(async () => {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await Promise.all([createServer({ repo: dir }).connect(theirs), client.connect(ours)]);
});
const ask = async (name, args) => (await client.callTool({ name, arguments: args })).content.map(({ text }) => text);

test.each([".", join(dir, "app/(shop)")])("expand_symbol finds a local's function in %s", async (path) => {
  expect((await ask("expand_symbol", { symbol: "load", path }))[0]).toContain("return fetch(");
});

test("a context tool takes nulls and quoted values, refuses a misspelling, and can leave out the code", async () => {
  const args = { symbol: "order", path: null, budget: "3000", locations: "true" };
  const [answer] = await ask("expand_symbol", args);
  expect(answer).toMatch(/^shop\/views.py:4-6 \(order\): /m);
  expect(answer).not.toContain("def order");
  expect(await ask("expand_symbol", { ...args, pth: "shop" })).toEqual([expect.stringContaining('argument "pth"')]);
});

test("lengths are checked, but not published", async () => {
  const { tools } = await client.listTools();
  expect(JSON.stringify([tools, agentTools({ repo: dir })])).not.toContain("maxLength");
  expect((await ask("read_code", { path: "a".repeat(5000) }))[0]).toContain("4096");
});

test("a context is under 50,000 characters unless a budget is given", async () => {
  const line = "international development organization responsibility communication environment ";
  write({ "long.txt": MANY.map((_, at) => `${line.repeat(2)}${at}`).join("\n") });
  expect((await ask("diff_context", { range: "HEAD" }))[0].length).toBeLessThan(50_000);
  expect((await ask("diff_context", { range: "HEAD", budget: 15_000 }))[0].length).toBeGreaterThan(50_000);
});

test("find_references resolves a method that is written outside its type", async () => {
  const { dir } = createRepository({
    "a.go": "package p\ntype Query struct{}\nfunc (q *Query) Limit() {}\nfunc use(q *Query) { q.Limit() }\n",
  });
  const tool = agentTools({ repo: dir }).find(({ name }) => name === "find_references");
  expect(await tool.call({ name: "Query.Limit" })).toContain("1 definition, 1 resolved use");
});
