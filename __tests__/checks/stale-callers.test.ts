import { expect, test } from "vitest";
import { findingsOf } from "../support/context.ts";
import { A, USE } from "../support/load-user.ts";

const withParameters = (list) => ({ "a.ts": A.replace("id: number", list) });

test.each([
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
])("%s", async (_, before, after, expected) => {
  expect(await findingsOf(before, after)).toEqual(expected);
});
