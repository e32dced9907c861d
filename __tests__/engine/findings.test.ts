import { describe, expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { checkOf, contextOf, shownAs } from "../support/context.ts";
import { createRepository, filesOf } from "../support/repository.ts";

const found = async (before, after) =>
  (await checkOf(before, after)).result.findings.map(({ kind, path, line }) => `${kind} ${path}:${line}`);

const A = "export function loadUser(id: number) {}\nexport const keep = 1;\n";
const USE = { "a.ts": A, "use.ts": 'import { loadUser } from "./a";\n\nloadUser(1);\n' };
const KEEP = "export const keep = 1;\n";
const withParameters = (list) => ({ "a.ts": A.replace("id: number", list) });

test("a deleted function's users lead the Markdown, with their evidence in the halo", async () => {
  const context = await contextOf({ ...USE, "guide.md": "Call `loadUser`.\n" }, { "a.ts": KEEP }, { budget: 400 });
  expect(context.markdown).toContain(
    "## Leads\n\n- dangling-reference at `use.ts:1`: `loadUser is used here, but it was removed from a.ts`\n\n## Change",
  );
  expect(shownAs(context, "caller")["use.ts"]).toContain("loadUser(1);");
});

describe.each([
  ["a moved file", USE, { "a.ts": null, "lib/a.ts": A }, ["dangling-reference use.ts:1"]],
  [
    "a broken import beside another lost name",
    {
      ...USE,
      "b.ts": "export const gone = 1;\n",
      "use.ts": 'import { gone } from "./b";\nimport { loadUser } from "./a";\n\nloadUser(gone);\n',
    },
    { "a.ts": KEEP, "b.ts": null },
    ["dangling-reference use.ts:1", "dangling-reference use.ts:2"],
  ],
  ["a lost export", USE, { "a.ts": A.replace("export ", "") }, ["dangling-reference use.ts:1"]],
  [
    "a lost re-export",
    {
      "p/__init__.py": "from .a import f, g\n",
      "p/a.py": "def f(): pass\ndef g(): pass\n",
      "use.py": "from p import f\n",
    },
    { "p/__init__.py": "from .a import g\n" },
    ["dangling-reference use.py:1"],
  ],
  ["code that moved and is re-exported", USE, { "a.ts": `export { loadUser } from "./b";\n${KEEP}`, "b.ts": A }, []],
  [
    "a removed override of a library's method",
    { "a.py": "import lib\nclass A(lib.B):\n    x = 1\n    def shut_down(self): pass\nA().shut_down()\n" },
    { "a.py": "import lib\nclass A(lib.B):\n    x = 1\nA().shut_down()\n" },
    [],
  ],
  [
    "a method that moved and is imported statically",
    { "A.java": "package p;\nclass A {\n  int x = twice();\n  static int twice() { return 2; }\n}\n" },
    {
      "A.java": "package p;\nimport static p.B.twice;\nclass A {\n  int x = twice();\n}\n",
      "B.java": "package p;\nclass B {\n  static int twice() { return 2; }\n}\n",
    },
    [],
  ],
  ["a new required parameter", USE, withParameters("id: number, deep: boolean"), ["stale-caller use.ts:3"]],
  ["a new optional parameter", USE, withParameters("id: number, deep = false"), []],
  [
    "a renamed keyword",
    { "a.py": "def f(size=1): pass\n", "use.py": "from a import f\nf(2)\nf(size=2)\nf(**options)\n" },
    { "a.py": "def f(count=1): pass\n" },
    ["stale-caller use.py:3"],
  ],
  [
    "an overload that stays",
    {
      "A.java": "class A {\n  void f() {}\n  void f(int a) {}\n}\n",
      "B.java": "class B {\n  void g(A a) {\n    a.f();\n    a.f(1);\n  }\n}\n",
    },
    { "A.java": "class A {\n  void f() {}\n  void f(int a, int b) {}\n}\n" },
    ["stale-caller B.java:4"],
  ],
  [
    "docs that name what is gone",
    { "a.ts": A, "guide.md": "# Use\nCall `loadUser`.\n", "CHANGELOG.md": "Added `loadUser`.\n" },
    { "a.ts": KEEP },
    ["stale-mention guide.md:2"],
  ],
])("%s", (_, before, after, expected) => {
  test(`gives ${expected.join(", ") || "no finding"}`, async () => {
    expect(await found(before, after)).toEqual(expected);
  });
});

test.each([
  [
    "s.ts",
    "export interface S {\n  a(): void\n  @\n}",
    "b(): void",
    "b?(): void",
    "i.ts",
    'import { S } from "./s";\nclass I implements S { a() {} }',
  ],
  [
    "S.java",
    "interface S {\n  void a();\n  @\n}",
    "void b();",
    "default void b() {}",
    "I.java",
    "abstract class H implements S {}\nclass I extends H { public void a() {} }",
  ],
  [
    "lib.rs",
    "mod i;\ntrait S {\n    fn a(&self);\n    @\n}",
    "fn b(&self);",
    "fn b(&self) {}",
    "i.rs",
    "struct I;\nimpl crate::S for I { fn a(&self) {} }",
  ],
  [
    "s.go",
    "package p\ntype S interface {\n\tA()\n\t@\n}",
    "B()",
    "",
    "i.go",
    "package p\ntype I struct{}\nfunc (I) A() {}\nvar _ S = I{}\ntype Chance struct{}\nfunc (Chance) A() {}",
  ],
])(
  "a method added in %s is missed by its implementer, unless it has a default",
  async (path, text, required, optional, other, implementer) => {
    const version = (member) => ({ [path]: `${text.replace("@", member)}\n` });
    const before = { ...version(""), [other]: `${implementer}\n` };
    expect(await found(before, version(required))).toEqual([`missing-implementation ${other}:2`]);
    if (optional) expect(await found(before, version(optional))).toEqual([]);
  },
);

test("a file that always changed with this one is named, with the counts", async () => {
  const versions = Array.from({ length: 8 }, (_, n) =>
    filesOf({ "a.ts": `export const a = ${n};\n`, "a.json": `[${n}]\n` }),
  );
  const { dir } = createRepository(...versions, { "a.ts": "export const a = 9;\n" });
  expect((await diffContext({ repo: dir, range: "HEAD^!" })).result.findings).toEqual([
    {
      kind: "usual-companion",
      path: "a.json",
      line: 1,
      message: "This file changed in 7 of the last 7 commits to a.ts, but not now",
      anchor: { path: "a.ts", line: 1 },
    },
  ]);
});

test("translations of one another are no companions", async () => {
  const versions = Array.from({ length: 8 }, (_, n) => ({ "ui/ca.json": `[${n}]\n`, "ui/pt_BR.json": `[${n}]\n` }));
  const { dir } = createRepository(...versions, { "ui/ca.json": "[9]\n" });
  expect((await diffContext({ repo: dir, range: "HEAD^!" })).result.findings).toEqual([]);
});

test.each([
  ["the version", '"1.0.7"', '"1.1.0"', ["version.txt:1"]],
  ["a dependency", '"^2.0.0"', '"^3.0.0"', []],
  ["a script", '"test": "jest",', '"test": "jest",\n    "build": "tsc",', []],
])("a usual companion speaks only if it lags behind the edit: %s", async (_, old, now, expected) => {
  const manifest = (n) =>
    `{\n  "version": "1.0.${n}",\n  "scripts": {\n    "test": "jest",\n    "lint": "biome"\n  },\n  "dependencies": { "left": "^2.0.0" }\n}\n`;
  const versions = Array.from({ length: 8 }, (_, n) => ({ "package.json": manifest(n), "version.txt": `1.0.${n}\n` }));
  const { dir } = createRepository(...versions, { "package.json": manifest(7).replace(old, now) });
  const { findings } = (await diffContext({ repo: dir, range: "HEAD^!" })).result;
  expect(findings.map(({ path, line }) => `${path}:${line}`)).toEqual(expected);
});

test("a setting that leaves the code, and that the change still writes in config, is not stale", async () => {
  const before = {
    "config.py": "DB_PASSWORD = None\n",
    "compose.yml": "url: none\n",
    "setup.md": "Set `DB_PASSWORD`.\n",
  };
  const code = { "config.py": "DB_URL = None\n" };
  const kinds = async (after) => (await checkOf(before, after)).result.findings.map(({ kind }) => kind);
  expect(await kinds(code)).toEqual(["stale-mention"]);
  expect(await kinds({ ...code, "compose.yml": "url: postgres://app:$DB_PASSWORD@db\n" })).toEqual([]);
});

test("a method that goes as its type takes a library's supertype may be inherited", async () => {
  const owners = (base, members) =>
    `import org.lib.${base};\n\ninterface Owners extends ${base}<Owner> {\n${members}}\n`;
  const before = {
    "Owners.java": owners("Repository", "  void save(Owner owner);\n"),
    "Visits.java": "class Visits {\n  void add(Owners owners, Owner owner) {\n    owners.save(owner);\n  }\n}\n",
  };
  expect(await found(before, { "Owners.java": owners("CrudRepository", "") })).toEqual([]);
});

test("a translation is no usual companion", async () => {
  const texts = (n) => `{\n  "title": "Release-${n}"\n}\n`;
  const both = Array.from({ length: 8 }, (_, n) => ({ "src/lang/sv.json": texts(n), "src/lang/pl.json": texts(n) }));
  const { dir } = createRepository(...both, { "src/lang/sv.json": texts(9) });
  expect((await diffContext({ repo: dir, range: "HEAD^!" })).result.leads).toEqual([]);
});

test("a Go call that takes the old number of results is stale", async () => {
  const load = (results, values) => `package a\n\nfunc Load(name string) ${results} {\n\treturn ${values}\n}\n`;
  const calls = [
    "n := Load(s)",
    "if Load(s) > 0 {\n\t}",
    "n = Load(\n\t\ts,\n\t)",
    "Load(s)",
    "fmt.Println(Load(s))",
    "defer Load(s)",
  ];
  const files = Object.fromEntries(
    calls.map((call, at) => [`use${at}.go`, `package a\n\nfunc use${at}(s string) {\n\t${call}\n}\n`]),
  );
  const before = { "a.go": load("int", "1"), ...files, "done.go": files["use0.go"] };
  const after = {
    "a.go": load("(n int, err error)", "1, nil"),
    "done.go": files["use0.go"].replace("n :=", "n, _ :="),
  };
  expect((await found(before, after)).sort()).toEqual([0, 1, 2].map((at) => `stale-caller use${at}.go:4`));
});

test("the cause is where the name itself is removed, and not a longer one", async () => {
  const lines = ["export const width = 1;\n", "export const keep = 2;\n", "export const id = 3;\n"];
  const before = { "a.ts": lines.join("") + lines[1].replace("keep", "last"), "b.ts": 'import { id } from "./a";\n' };
  const { result } = await checkOf(before, { "a.ts": lines[1] + lines[1].replace("keep", "last") });
  expect(result.leads).toMatchObject([{ path: "b.ts", cause: { path: "a.ts", line: 2 } }]);
});
