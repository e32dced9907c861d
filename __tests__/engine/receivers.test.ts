import { expect, test } from "vitest";
import { checkOf } from "../support/context.ts";

// In each, `$P` is where the function gains a parameter and `$A` is where the call gains its argument.
test.each([
  ["a.py", "class G:\n    @staticmethod\n    def make(a$P): return 1\nG.make(1$A)", ", b"],
  ["a.py", "class G:\n    @classmethod\n    def make(cls, a$P): return 1\nG.make(1$A)", ", b"],
  ["a.py", "class G:\n    def go(self, a$P): return 1\n\nG().go(1$A)", ", b"],
  ["a.py", "class G:\n    def go(self, a$P): return 1\n\nG.go(G(), 1$A)", ", b"],
  ["a.py", "class G:\n    def __init__(self, a$P): pass\n\nG.__init__(it, 1$A)", ", b"],
  ["a.py", "class G:\n    def go(self, a$P): return 1\nMAIN = G()\nMAIN.go(1$A)", ", b"],
  ["lib.rs", "struct G;\nimpl G { fn new(a: i32$P) -> G { G } }\n\nfn u() { G::new(1$A); }", ", b: i32"],
  ["lib.rs", "struct G;\nimpl G { fn go(&self, a: i32$P) {} }\n\nfn u(g: G) { G::go(&g, 1$A); }", ", b: i32"],
  ["lib.rs", "struct G;\nimpl G {\n  fn go(&self, a: i32$P) {}\n  fn u(&self) { Self::go(self, 1$A); }\n}", ", b: i32"],
  ["a.rb", "class G\n  def self.go(a$P); end\nend\nG.go(1$A)", ", b"],
  ["A.kt", "object G {\n  fun go(a: Int$P) {}\n}\nfun u() = G.go(1$A)", ", b: Int"],
  [
    "a.go",
    "package p\ntype G struct{}\nfunc (G) Go(a int$P) {}\nfunc u() { Default.Go(1$A) }\nvar Default G",
    ", b int",
  ],
  ["a.go", "package p\ntype G struct{}\nfunc (G) Go(a int$P) {}\nfunc u(g G) { G.Go(g, 1$A) }", ", b int"],
])("a call on a capitalised receiver is stale until it is updated: %s %j", async (path, text, parameter) => {
  const version = (gained, argument) => ({ [path]: `${text.replace("$P", gained).replace("$A", argument)}\n` });
  const findings = async (after) => (await checkOf(version("", ""), after)).result.findings;

  expect(await findings(version(parameter, ", 2"))).toEqual([]);
  expect(await findings(version(parameter, ""))).toMatchObject([
    { kind: "stale-caller", line: 4, message: expect.stringContaining("it does not pass b") },
  ]);
});
