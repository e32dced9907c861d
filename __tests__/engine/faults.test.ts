import { expect, test } from "vitest";
import { promptFor } from "../../src/review/prompt.ts";
import { contextOf } from "../support/context.ts";

const others = (from, count) =>
  Array.from(
    { length: count },
    (_, n) => `  step${from + n}(item) {\n    return item.part${from + n} + ${n};\n  }\n`,
  ).join("\n");

const BLOG = {
  "src/posts.js": `export class Posts {\n  render(pid, type) {\n    this.renderCache.set(pid, draw(pid, type));\n  }\n\n${others(0, 120)}\n  purge(pid) {\n    this.renderCache.delete(pid);\n  }\n\n${others(120, 120)}}\n`,
  "src/edits.js": `export class Edits {\n${others(300, 60)}\n  saved(app, id) {\n    app.posts.renderCache.delete(id);\n  }\n\n${others(400, 60)}}\n`,
  "src/messages.js": 'export const VERSION = "1.4.0";\nexport const gone = () => "This post was not fuond";\n',
  "test/posts.test.js": 'it("renders", () => {\n  expect(page("/1")).toBe("one");\n});\n',
  "requirements.txt": "celery==4.4.7\nredis==3.5.3\n",
  Procfile: "web: gunicorn blog.wsgi\nworker: celery worker --app=blog\n",
};
const edit = (path, old, now) => ({ [path]: BLOG[path].replace(old, now) });
const NEW_KEY = edit("src/posts.js", "set(pid,", 'set(pid + "|" + type,');
const haloOf = ({ result }) => result.fragments.filter(({ role }) => role !== "changed");
const holding = (path, text, more) => expect.objectContaining({ path, text: expect.stringContaining(text), ...more });

test("the other code that touches the same state is shown, near and far, and most of the rest is not", async () => {
  const halo = haloOf(await contextOf(BLOG, NEW_KEY));
  const reason = "modifies renderCache";
  expect(halo).toContainEqual(holding("src/posts.js", "this.renderCache.delete(pid)", { reason }));
  expect(halo).toContainEqual(holding("src/edits.js", "app.posts.renderCache.delete(id)", { reason }));
  expect(halo).toContainEqual(holding("test/posts.test.js", "renders", { reason: "named like a changed file" }));
  expect(halo.length).toBeLessThan(60);
});

test("an upgrade shows the files that run the package", async () => {
  const halo = haloOf(await contextOf(BLOG, edit("requirements.txt", "4.4.7", "5.2.1")));
  expect(halo).toContainEqual(holding("Procfile", "celery worker"));
});

test.each([
  ["a typo in a message", edit("src/messages.js", "fuond", "found")],
  ["the project's own version", edit("src/messages.js", "1.4.0", "1.4.1")],
])("%s gets no halo and no index", async (_, after) => {
  const context = await contextOf(BLOG, after);
  expect(haloOf(context)).toEqual([]);
  expect(context.markdown).not.toContain("not shown");
});

test.each(["n > 0", 'n == "x"'])("an edit of logic beside %s is no typo", async (start) => {
  const source = (last) => `def allows(n, a, b, c):\n    if ${start} and a or ${last}:\n        return 1\n`;
  const before = { "rules.py": source("b"), "test_rules.py": "def test_all():\n    assert run(n, a, b, c)\n" };
  expect(haloOf(await contextOf(before, { "rules.py": source("c") }))).toMatchObject([{ path: "test_rules.py" }]);
});

test("the Markdown ends with the next likeliest places, which are no fragments", async () => {
  const { markdown, result } = await contextOf(BLOG, NEW_KEY, { budget: 2000, tau: 0.2 });
  const [{ path, line, reason }] = result.diagnostics.nearMisses;
  expect(markdown.split("## Next likeliest, not shown\n\n")[1].split("\n")[0]).toMatch(`- \`${path}:${line} `);
  expect(markdown).toContain(reason);
  const holds = (fragment) =>
    fragment.path === path && fragment.ranges.some(([first, last]) => first <= line && line <= last);
  expect(result.fragments.filter(holds)).toEqual([]);
});

test("a model's review is asked to settle what is too weak for a lead", async () => {
  const fetcher = (name, url) =>
    `def ${name}(session, page):\n    reply = session.get(${url}, params=page.query, verify=False)\n    return reply.json()\n`;
  const before = { "users.py": fetcher("users", "USERS_URL"), "teams.py": fetcher("teams", "base() + TEAMS") };
  const context = await contextOf(before, { "users.py": before["users.py"].replace("page.query", "page.as_params()") });
  const asked = promptFor(context, {}).user.join("\n");
  expect(asked).toMatch(/name="questions">\n- teams\.py:1-3 resembles the old code at users\.py:2\n/);
});

test("no reason confirms a guess at a masked secret", async () => {
  const before = {
    "db.py": 'def connect(pool):\n    password = "Tr0ub4dor_x9Qz"\n    return pool.open(password)\n',
    "a.py": "def run(pool):\n    return 1\n",
  };
  const halo = haloOf(await contextOf(before, { "a.py": "def run(pool):\n    return pool.Tr0ub4dor_x9Qz\n" }));
  expect(halo).toContainEqual(expect.objectContaining({ path: "db.py", redacted: true }));
  expect(JSON.stringify(halo)).not.toContain("Tr0ub4dor");
});
