import { expect, test } from "vitest";
import { checkOf, contextOf, findingsOf, shownAs } from "../support/context.ts";
import { A, KEEP, USE } from "../support/load-user.ts";
import { testTitledLeads } from "../support/titled-leads.ts";

testTitledLeads("dangling-references");

test("a deleted function's users lead the Markdown, with their evidence in the halo", async () => {
  const context = await contextOf({ ...USE, "guide.md": "Call `loadUser`.\n" }, { "a.ts": KEEP }, { budget: 400 });
  expect(context.markdown).toContain(
    "## Leads\n\n- dangling-reference at `use.ts:1`: `loadUser is used here, but it was removed from a.ts`\n\n## Change",
  );
  expect(shownAs(context, "caller")["use.ts"]).toContain("loadUser(1);");
});

test.each([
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
])("%s", async (_, before, after, expected) => {
  expect(await findingsOf(before, after)).toEqual(expected);
});

test("a method that goes as its type takes a library's supertype may be inherited", async () => {
  const owners = (base, members) =>
    `import org.lib.${base};\n\ninterface Owners extends ${base}<Owner> {\n${members}}\n`;
  const before = {
    "Owners.java": owners("Repository", "  void save(Owner owner);\n"),
    "Visits.java": "class Visits {\n  void add(Owners owners, Owner owner) {\n    owners.save(owner);\n  }\n}\n",
  };
  expect(await findingsOf(before, { "Owners.java": owners("CrudRepository", "") })).toEqual([]);
});

test("the cause is where the name itself is removed, and not a longer one", async () => {
  const lines = ["export const width = 1;\n", "export const keep = 2;\n", "export const id = 3;\n"];
  const before = { "a.ts": lines.join("") + lines[1].replace("keep", "last"), "b.ts": 'import { id } from "./a";\n' };
  const { result } = await checkOf(before, { "a.ts": lines[1] + lines[1].replace("keep", "last") });
  expect(result.leads).toMatchObject([{ path: "b.ts", cause: { path: "a.ts", line: 2 } }]);
});
