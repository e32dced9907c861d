import { beforeAll, expect, test } from "vitest";
import { wordEffects } from "../../src/render/effect-wording.ts";
import { contextOf } from "../support/context.ts";
import { versionsOf } from "../support/marked-edits.ts";

/** The definition has no effect at all, not even an edited body. */
const NONE = null;
const inClass = (member) => `class A {\n  ${member}\n}`;
const go = (code) => `package a\n\n${code}`;
const php = (code) => `<?php\n${code}`;

/** A file's ending, its text, and what is said of `f`. An effect that has no words is given by its kind. */
const CASES = [
  // Edits that keep behaviour.
  ["ts", "function f(a) {\n  const «t¦sum» = a + 1;\n  return «t¦sum»;\n}", NONE],
  ["ts", "function f(«a¦b»: number) {\n  return «a¦b»;\n}", NONE],
  ["py", "def f(a«¦: int», b«=¦: int = »1)«¦ -> int»:\n    return «a < b¦b > a»", NONE],
  ["py", "def f(«a¦b», /):\n    return «a¦b»", NONE],
  ["py", "def f(a=«'x'¦\"x\"»):\n    return a", NONE],
  ["rb", "def f(«a¦b»)\n  «a¦b» + 1\nend", NONE],
  ["swift", "func f(to «a¦b»: Int) {\n  go(«a¦b»)\n}", NONE],
  // Edits of which nothing can be said to others.
  [
    "ts",
    "function f(l) {\n  l.each(() => {\n    «go()¦throw new Bad()»;\n    return «1¦null»;\n  });\n  return 1;\n}",
    "",
  ],
  ["js", "function f(a) {«¦\n  if (!a) return;»\n  go(a);\n}", ""],
  ["go", go("func f(a int) {«¦\n\tif a == 0 {\n\t\treturn\n\t}»\n\tgo1(a)\n}"), ""],
  ["go", go("func f(a int) (*T, error) {«¦\n\tif a == 0 {\n\t\treturn nil, bad\n\t}»\n\treturn make1(a), nil\n}"), ""],
  ["go", go("func f(a int) error {«¦\n\tif a == 0 {\n\t\treturn nil\n\t}»\n\treturn save(a)\n}"), ""],
  ["rb", "def f(a)«¦\n  return unless a»\n  notify(a)\nend", ""],
  ["py", "def f(a):«¦\n    if a < 0:\n        return None»\n    return CACHE.get(a)", ""],
  ["py", "def f(a):«¦\n    if a < 0:\n        return None»\n    if a > 9:\n        return a", ""],
  [
    "py",
    "def f(a):«¦\n    if a < 0:\n        return None»\n    r = None\n    for x in a:\n        r = x\n    return r",
    "",
  ],
  ["py", "def f(a):\n    try:\n        «go()¦raise Bad()»\n    except Bad:\n        pass", ""],
  ["py", "def f(a):«¦\n    if a:\n        raise Bad(1)»\n    raise Bad(2)", ""],
  ["py", "def f(a: «Optional[List[int]]¦list[int] | None»):\n    go(a)", ""],
  ["py", "LIMIT = 3\n\ndef f(a=«3¦LIMIT»):\n    go(a)", ""],
  ["rs", "fn f(«mut ¦»a: u8) -> «std¦core»::cell::RefMut<T> {\n    go(a)\n}", ""],
  ["rs", "fn f(a: u8) -> Option<u8> {«¦\n    if a == 0 { return None; }»\n    Some(a)\n}", ""],
  ["ts", "«¦async »function f(): Promise<T> {\n  return go();\n}", ""],
  ["ts", "const f = wrap((a) => { return «1¦2»; });", ""],
  ["ts", "type f = { a: 1«¦; b?: 2» } | B;", ""],
  ["java", inClass("«¦@Deprecated »int f = 1;"), ""],
  ["cs", inClass('[Obsolete("«a¦b»")] public int f { get; set; }'), ""],
  ["rs", "enum E {\n    f(«std¦core»::num::Bad),\n}", ""],
  ["rs", "fn f(«#[cfg(x)] ¦»a: u8) {\n    go(a)\n}", ""],
  ["py", "def f(a=«48¦Store.BITS»):\n    go(a)", ""],
  ["js", "function f(a) {«¦\n  if (!a) return;»\n  return go(a);\n}", ""],
  ["sh", "f() {\n  return «1¦2»\n}", ""],
  ["php", php("function f($a«¦ = null») {\n  go();\n}"), ""],
  ["py", "def check(a):\n    raise Bad(a)\n\ndef f(a):«¦\n    if a:\n        raise Bad(1)»\n    check(a)", ""],
  [
    "py",
    "@overload\ndef f(a: int) -> int: ...\n«¦@overload\ndef f(a: str) -> str: ...\n»def f(a: object) -> object:\n    return a",
    "",
  ],
  ["rb", "class A\n«¦  def self.f(a)\n    a\n  end\n\n»  def f\n    «1¦A.f(1)»\n  end\nend", ""],
  // Parameters.
  ["py", "def f(«a: list¦b: Sequence»):\n    go(«a¦b»)", "changes the parameter b"],
  ["ts", "const f = («{ n }: { n: number }¦a: T») => «n¦a.n»;", "changes the parameter a"],
  ["py", "def f(«a¦b»):\n    return «a¦b»", "changes the parameter b"],
  ["py", "class A:\n    def f(self, a, «¦*, »b=1):\n        go(a)", "changes the parameter b"],
  ["py", "def f(a, b«=1¦»):\n    go(a)", "changes the parameter b"],
  ["rb", "def f(«a¦b»: 1)\n  «a¦b»\nend", "gains the parameter b and loses the parameter a"],
  ["rb", "def f(a, b: «1¦2»)\n  a\nend", "has a new default for b"],
  [
    "swift",
    "func f(«to¦at» a: Int, b: Int = «1¦2») {\n  go(a)\n}",
    "changes the parameter a and has a new default for b",
  ],
  ["kt", "fun f(a: Int, b: Int = «1¦2»«¦, c: X») {\n  go(a)\n}", "gains the parameter c and has a new default for b"],
  ["scala", "def f(a: Int)(b: «Int¦Long») = a", "changes the parameter b"],
  ["go", go("func (r *R) f(a, «¦b, »c int) {\n\tgo1(a)\n}"), "gains the parameter b"],
  ["go", go("type I interface {\n\tf(a «int¦string») error\n}"), "changes the parameter a"],
  ["c", "int f(char *«¦*»a«, int b¦») {\n  return 1;\n}", "loses the parameter b and changes the parameter a"],
  ["cpp", "int A::f(const T& a, int b = «1¦2») {\n  return 1;\n}", "has a new default for b"],
  ["java", inClass("void f(«¦final »int a«¦, String... b») { go(); }"), "gains the parameter b"],
  [
    "cs",
    inClass("void f(«¦ref »int a, int b = «1¦2») { Go(); }"),
    "changes the parameter a and has a new default for b",
  ],
  ["php", php("function f(int $a, $b = «1¦2») {\n  go();\n}"), "has a new default for b"],
  ["js", "function f({ a, b = 4«¦, c» }) {\n  go();\n}", "changes the parameter { a, b, c }"],
  ["js", "const f = ({ a, b = «4¦5» } = {}) => go();", "has a new default for b"],
  // Results.
  ["c", "char *«¦*»f(void) {\n  return go();\n}", "is now declared to return char **"],
  ["go", go("func f()« error¦» {\n\tgo1()\n}"), "is now declared to return nothing"],
  ["java", inClass("«int¦List<T>» f() { return go(); }"), "is now declared to return List<T>"],
  ["kt", "fun f(): «Int¦Long» = go()", "is now declared to return Long"],
  ["py", "«¦async »def f():\n    return 1", "is now async"],
  ["js", "«async ¦»function f() {\n  return 1;\n}", "is no longer async"],
  ["py", "def f(a):\n    return «R[a]¦R.get(a)»", "may now return None"],
  ["py", "def f(a):\n    for x in a:\n        if x:\n            return x«\n    raise Bad()¦»", "may now return None"],
  [
    "py",
    "def f(a):\n    r = R.get(a)\n    if r is None:\n        «raise Bad()¦return None»\n    return r",
    "may now return None",
  ],
  ["py", "def f(a) -> «R¦Optional[R]»:\n    return go(a)", "is now declared to return Optional[R]"],
  ["ts", "const f = (a) => «a¦a > 0 ? a : null»;", "may now return null"],
  ["js", "function f(a) {«¦\n  if (!a) return;»\n  return a.b;\n}", "may now return undefined"],
  ["rb", "def f(a)«¦\n  return nil if a.empty?»\n  R.new(a)\nend", "may now return nil"],
  [
    "go",
    go("func f(a int) (*T, error) {«¦\n\tif a == 0 {\n\t\treturn nil, nil\n\t}»\n\treturn &T{}, nil\n}"),
    "may now return nil",
  ],
  ["java", inClass("T f(int a) { «¦if (a < 0) return null; »return new T(); }"), "may now return null"],
  ["cs", inClass("T f(int a) => «new T()¦a < 0 ? null : new T()»;"), "may now return null"],
  ["c", "T *f(int a) {«¦\n  if (!a) return NULL;»\n  return &all[a];\n}", "may now return NULL"],
  ["scala", "def f(a: Int): T = {\n  «T(a)¦if (a < 0) null else T(a)»\n}", "may now return null"],
  ["swift", "func f() -> T«¦?» {\n  return go()\n}", "is now declared to return T?"],
  ["php", php("function f(): «¦?»T {\n  return go();\n}"), "is now declared to return ?T"],
  ["swift", "func f() -> T«¦?» {\n  return «go()¦find()»\n}", "may now return nil and is now declared to return T?"],
  // Errors.
  [
    "py",
    "def f(a):\n    try:\n        go()\n    except OSError:\n        «pass¦raise errors.Gone(a)»",
    "throws-changed Gone",
  ],
  ["rb", 'def f(a)«¦\n  raise Shop::Gone, "Not Here" if a»\n  go\nend', "throws-changed Gone"],
  ["ts", "function f(a) {\n  throw new «Old¦Gone»(Why);\n}", "throws-changed Gone"],
  ["kt", "fun f(a: T?) {\n  go(a«¦ ?: throw Gone()»)\n}", "throws-changed Gone"],
  ["php", php("function f() {\n  «go()¦throw new \\Shop\\Gone()»;\n}"), "throws-changed Gone"],
  ["cpp", "void f() {\n  «go()¦throw Gone(1)»;\n}", "throws-changed Gone"],
  ["java", inClass("void f()« throws Gone¦» { go(); }"), "throws-changed"],
  // Values and types.
  ["ts", 'type f = "a" | "b"«¦ | "c"»;', 'case-added "c"'],
  ["go", go("type S struct {\n\tf «int¦string»\n}"), "value-changed"],
  ["c", "#define f «1¦2»", "value-changed"],
  ["kt", "«¦private »val f = «1¦2»", "visibility-changed and value-changed"],
].map(([ending, text, said], at) => ({ path: `p${at}/a.${ending}`, text, said }));

let symbols;
beforeAll(async () => {
  const side = (at) => Object.fromEntries(CASES.map(({ path, text }) => [path, versionsOf(text)[at]]));
  ({ symbols } = (await contextOf(side(0), side(1))).result);
});

test.each(CASES)("$path: $text", ({ path, said }) => {
  const { effects, effectsOn } = symbols.find((symbol) => symbol.path === path && /\bf$/.test(symbol.name));
  const all = effects.flatMap((kind) => (effectsOn[kind] ?? [undefined]).map((name) => ({ kind, name })));
  const wordless = all.filter((effect) => !wordEffects([effect], String) && !/^(body|comments)-/.test(effect.kind));
  const parts = [wordEffects(all, String), ...wordless.map(({ kind, name = "" }) => `${kind} ${name}`.trim())];
  expect(effects.length === 0 ? NONE : parts.filter(Boolean).join(" and ")).toBe(said);
});
