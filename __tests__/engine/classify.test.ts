import { expect, test } from "vitest";
import { taskContext } from "../../src/engine.ts";
import { classify } from "../../src/files/classify.ts";
import { contextOf } from "../support/context.ts";
import { createRepository } from "../support/repository.ts";

test.each([
  ["src/main/java/com/example/demo/App.java", "source"],
  ["app/src/main/kotlin/dev/acme/samples/App.kt", "source"],
  ["com/example/App.java", "source"],
  ["examples/shop/src/main/java/com/example/App.java", "sample"],
  ["example/app.py", "sample"],
])("%s is %s", (path, kind) => {
  expect(classify(path).kind).toBe(kind);
});

test("a lockfile is data, and source that is named after a lock is not", () => {
  const paths = ["deno-lock.json", "flake.lock", "src/file-lock.ts", "redis.lock.go"];
  expect(paths.filter((path) => classify(path).isData)).toEqual(["deno-lock.json", "flake.lock"]);
});

test.each(["src/changes.ts", "src/changelog.ts", "src/changelog/notes.ts"])(
  "%s is ranked like any source",
  async (path) => {
    const { dir } = createRepository({
      [path]: "export function render(entries) {\n  return entries.map((entry) => wrapHeading(entry));\n}\n",
      "CHANGELOG.md": "Wrap the heading of entries.\n",
    });
    const { result } = await taskContext({ repo: dir, task: "wrap the heading of entries" });
    expect(result.fragments.map((fragment) => fragment.path)).toEqual([path]);
  },
);

test("a removed name is stale in every doc and config, except those that tell of the past", async () => {
  const present = ["deploy/release.yml", "docs/headroom.md", "docs/newsletter.md", "config/history.json"];
  const past = ["CHANGELOG.md", "docs/adr/0001.md", "docs/release-notes.md", "docs/v2-migration.md", ".changeset/a.md"];
  const mentions = Object.fromEntries([...present, ...past].map((path) => [path, "run: loadUser\n"]));
  const { result } = await contextOf(
    { ...mentions, "a.ts": "export function loadUser() {}\nexport const keep = 1;\n" },
    { "a.ts": "export const keep = 1;\n" },
  );
  expect(result.findings.map(({ path }) => path).sort()).toEqual(present.sort());
});
