import fc from "fast-check";
import { expect, test } from "vitest";
import { diffContext, symbolContext, taskContext } from "../../src/engine.ts";
import { framesIn } from "../../src/languages/stack-traces.ts";
import { entitiesIn } from "../../src/search/entities.ts";
import { callCli } from "../cli/call-cli.ts";
import { runCli } from "../cli/run-cli.ts";
import { shownAs } from "../support/context.ts";
import { holds } from "../support/properties.ts";
import { createRepository } from "../support/repository.ts";

const shop = createRepository(`
  --- src/retry.py
  from .clock import pause

  def with_retries(action, attempts):
      for attempt in range(attempts):
          pause(attempt)
      raise RuntimeError(f"gave up after trying {attempts} times")
  --- src/clock.py
  def pause(seconds):
      return seconds * 2
  --- src/invoice.py
  from .retry import with_retries

  def send_invoice(customer):
      return with_retries(customer.mail, 3)
  --- src/shipping.py
  def postage(parcel):
      return parcel.weight * parcel.distance
  --- tests/test_retry.py
  from src.retry import with_retries

  def test_gives_up():
      with_retries(print, 0)
`);
const ask = (task, options) => taskContext({ repo: shop.dir, task, options });
const reasons = ({ result }) => result.fragments.map(({ path, reason }) => `${path}: ${reason}`);

test.each([
  ["`with_retries` never stops", "src/retry.py: named in the task"],
  ['It says "gave up after trying 3 times"', "src/retry.py: has the quoted message"],
  ['Traceback:\n  File "/srv/app/src/clock.py", line 2, in pause', "src/clock.py: in the stack trace"],
  ["heavy parcels cost too much postage", expect.stringMatching(/^src\/shipping\.py/)],
])("%j finds its code", async (task, reason) => {
  const context = await ask(task);
  expect(reasons(context)).toContainEqual(reason);
  expect(context.result).toMatchObject({ base: null, head: null, files: [] });
});

/** Far more about postage than 200 tokens can hold. */
const zone = (_, n) => `def postage_${n}(parcel):\n    return parcel.weight * ${n}\n`;
const postOffice = createRepository({
  "zones.py": Array.from({ length: 30 }, zone).join("\n"),
  "clock.py": "def pause(seconds):\n    return seconds * 2\n",
});

test.each(["grep", "bm25", "tfidf", "repo-map", "graph"])("the %s strategy keeps the budget", async (strategy) => {
  const task = "postage for a parcel";
  expect((await ask(task, { strategy, budget: 200 })).markdown).toContain("def postage");
  const within = (budget) => taskContext({ repo: postOffice.dir, task, options: { strategy, budget, tau: 0 } });
  const [tight, roomy] = [await within(200), await within(5000)];
  expect(tight.markdown).toContain("def postage");
  expect(tight.result.tokens).toBeLessThanOrEqual(200);
  expect(roomy.result.tokens).toBeGreaterThan(200);
});

test("closure puts a definition before its use", async () => {
  const found = reasons(await ask("sending to a customer fails", { closure: true }));
  expect(found[0]).toBe("src/retry.py: used by send_invoice");
});

test("a symbol comes with its body, callers, tests and dependencies", async () => {
  const context = await symbolContext({ repo: shop.dir, symbol: "with_retries" });
  expect(shownAs(context, "definition")).toMatchObject({
    "src/retry.py": expect.stringContaining("raise"),
    "src/clock.py": expect.any(String),
  });
  expect([Object.keys(shownAs(context, "caller")), Object.keys(shownAs(context, "test"))]).toEqual([
    ["src/invoice.py"],
    ["tests/test_retry.py"],
  ]);
  await expect(symbolContext({ repo: shop.dir, symbol: "pause", path: "tests" })).rejects.toMatchObject({
    code: "unknown-symbol",
  });
});

test("a question steers a diff's halo", async () => {
  const repository = createRepository(
    { "a.py": "x = 1\n", "b.py": "y = 1\n", "post.py": "def postage(parcel):\n    return parcel.weight\n" },
    { "a.py": "x = 2\n" },
  );
  const markdown = async (question) =>
    (await diffContext({ repo: repository.dir, range: "HEAD^!", question })).markdown;
  expect(await markdown()).not.toContain("postage");
  expect(await markdown("does this change the postage?")).toContain("def postage");
});

test.each([
  ["Node", "    at load (file:///app/src/a.ts:12:5)\n    at C:\\app\\b.js:3:1", ["/app/src/a.ts:12", "C:/app/b.js:3"]],
  ["Python", '  File "outer.py", line 1, in a\n  File "inner.py", line 9, in b', ["inner.py:9", "outer.py:1"]],
  ["Java", "\tat java.base/com.shop.Cart$Line.total(Cart.java:40)", ["com/shop/Cart.java:40"]],
  ["Go", "main.run()\n\t/home/u/shop/cart.go:21 +0x1d", ["/home/u/shop/cart.go:21"]],
  ["Rust", "thread 'main' panicked at src/lib.rs:7:5:\n   at ./src/main.rs:2:9", ["src/lib.rs:7", "./src/main.rs:2"]],
])("a %s trace is read innermost first", (_, trace, frames) => {
  expect(framesIn(trace).map(({ path, line }) => `${path}:${line}`)).toEqual(frames);
});

test("any text gives entities that it contains", () =>
  holds(
    fc.property(
      fc.array(fc.oneof(fc.string(), fc.constantFrom("`", "a.b", " at ", ":12", '"', "\n", "fooBar("))),
      (pieces) => {
        const text = `${pieces.join("")}\nSee totalPrice in src/price.ts`;
        const { identifiers, paths, frames } = entitiesIn(text);
        expect([...identifiers, ...paths]).toEqual(expect.arrayContaining(["totalPrice", "src/price.ts"]));
        expect([...identifiers, ...paths].filter((found) => !text.includes(found))).toEqual([]);
        expect(frames.filter(({ line }) => line < 1)).toEqual([]);
      },
    ),
  ));

test("the CLI reads a task from a file as Windows saves it, and refuses an empty one", async () => {
  shop.write({ "report.log": Buffer.from("\ufeffpostage is wrong\r\n", "utf16le") });
  const { stdout } = await callCli(["task", "--file", "report.log", "--rev", "HEAD"], { cwd: shop.dir });
  expect(stdout).toContain("def postage");
  expect(runCli(["task"], { cwd: shop.dir })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the task is empty"),
  });
});

const notes = createRepository(`
  --- db/schema.sql
  CREATE TABLE bookmark (
    id INTEGER,
    seen_at TIMESTAMP
  );
  --- app/views.py
  def archive_page(request, cursor):
      cursor.execute("SELECT seen_at FROM bookmark")
      return render(request, "listing.html")
  --- app/urls.py
  from django.urls import path
  from . import views

  urlpatterns = [
      path("old/", views.archive_page),
  ]
  --- app/templates/listing.html
  <ul>{{ rows }}</ul>
  --- app/clock.py
  ZONE = "UTC"
  --- app/mail.py
  PORT = 25
  --- static/editor/langs/de.js
  addI18n({ "archive page is empty": "Das Archiv ist leer" });
  --- vendor/editor/archive.js
  function archivePageIsEmpty() { return archive.page.empty; }
`);

test.each([
  ["a task", () => taskContext({ repo: notes.dir, task: "the archive page is empty" })],
  ["a symbol", () => symbolContext({ repo: notes.dir, symbol: "archive_page" })],
])("%s gets the table, the template and the route of its code, and no bulk", async (_, ask) => {
  const paths = new Set((await ask()).result.fragments.map(({ path }) => path));
  expect([...paths].sort()).toEqual(["app/templates/listing.html", "app/urls.py", "app/views.py", "db/schema.sql"]);
});

test("a symbol in a file that is not read is refused for that reason", async () => {
  const { dir } = createRepository({ "order.pb.go": "package shop\n\nfunc Reset() {}\n" });
  await expect(symbolContext({ repo: dir, symbol: "Reset", path: "order.pb.go" })).rejects.toThrow(
    "is not read (generated)",
  );
});

test("a symbol is found in a script that only its first line tells", async () => {
  const { dir } = createRepository({ "bin/deploy": "#!/bin/bash\nbuild() {\n  make\n}\nbuild\n" });
  expect(shownAs(await symbolContext({ repo: dir, symbol: "build" }), "definition")["bin/deploy"]).toContain("make");
});

test("a reason claims no change and no shared word where there is none", async () => {
  const { dir } = createRepository({
    "a.test.js": 'import { fill } from "./b.js";\nit("refunds a coupon", () => {\n  fill();\n});\n',
    "b.js": "export function fill() {}\n",
    "c.js": 'import { start } from "./d.js";\nstart("refunds a coupon");\n',
    "d.js": "export function start() {}\n",
  });
  const found = async (options) => reasons(await taskContext({ repo: dir, task: "refunds a coupon", options }));
  expect(await found({ closure: true })).toContain("b.js: used by a test");
  expect(await found({ tau: 0 })).toContain("d.js: a guess from where it lies");
});
