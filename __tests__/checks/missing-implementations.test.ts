import { expect, test } from "vitest";
import { findingsOf } from "../support/context.ts";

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
    expect(await findingsOf(before, version(required))).toEqual([`missing-implementation ${other}:2`]);
    if (optional) expect(await findingsOf(before, version(optional))).toEqual([]);
  },
);
