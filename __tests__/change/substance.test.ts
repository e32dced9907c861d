import { expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { plainRequest } from "../support/context.ts";
import { repositoryOfChanges } from "../support/diffs.ts";

/** A function `work` round the code. */
const WRAPPERS = {
  ts: (code) => `export function work(a, b) {\n  ${code}\n}\n`,
  tsx: (code) => `export function work(a, b) {\n  ${code}\n}\n`,
  py: (code) => `def work(a, b):\n    ${code}\n`,
  rs: (code) => `fn work(a: i32, b: i32) {\n    ${code}\n}\n`,
  sh: (code) => `work() {\n  ${code}\n}\n`,
  rb: (code) => `def work(a, b)\n  ${code}\nend\n`,
  kt: (code) => `fun work(a: Int, b: Int) {\n    ${code}\n}\n`,
  go: (code) => `package p\n\nfunc work(a int) {\n\t${code}\n}\n`,
  c: (code) => `int work(int a) {\n  ${code}\n}\n`,
  php: (code) => `<?php\nfunction work($a) {\n    ${code}\n}\n`,
  java: (code) => `class A {\n  void work(int a) {\n    ${code}\n  }\n}\n`,
  cs: (code) => `class A {\n  void work(int a) {\n    ${code}\n  }\n}\n`,
};

const CODE = [
  ["ts", "return /^\\d{2,}$/;", "return /^\\d{2}$/;"],
  ["ts", "return /[;,]/;", "return /[;]/;"],
  ["ts", "return /, */;", "return /,*/;"],
  ["ts", "return a;", "return\n  a;"],
  ["ts", "return - -a;", "return --a;"],
  ["ts", "return a<'a b';", "return a<'a  b';"],
  ["ts", "return [a,,];", "return [a,];"],
  ["ts", "return `SELECT 1 -- all\n  WHERE a`;", "return `SELECT 1 -- all WHERE a`;"],
  ["ts", "return `a:\n  b: 1\n  c: 2`;", "return `a:\n  b: 1\nc: 2`;"],
  ["ts", "return import(/* webpackIgnore: true */ a);", "return import(a);"],
  ["ts", "// @ts-expect-error\n  return a;", "return a;"],
  ["ts", "a();\n  b();\n  a();", "/*\n  a();\n  b();\n  */\n  a();"],
  ["tsx", "return <p>{a} {b}</p>;", "return <p>{a}{b}</p>;"],
  ["py", "execute('q', (b.id,))", "execute('q', (b.id))"],
  ["py", "return a in ('admin',)", "return a in ('admin')"],
  ["py", "return a[b,]", "return a[b]"],
  ["py", "(a,) = b", "(a) = b"],
  ["py", 'return """Subject: x\n\nbody"""', 'return """Subject: x\nbody"""'],
  ["py", "return a  # type: ignore", "return a"],
  ["py", '"""Adds.\n\n    >>> work(1, 2)\n    3\n    """', '"""Adds.\n\n    >>> work(1, 2)\n    4\n    """'],
  ["py", "if a:\n        a()\n        b()", "if a:\n        a()\n    b()"],
  ["rs", "let c = (a + b,);", "let c = (a + b);"],
  ["rs", "print!(a);", "print(a);"],
  ["sh", "rm -rf $DIR/build", "rm -rf $DIR /build"],
  ["sh", "X=1", "X = 1"],
  ["sh", "run 2>log", "run 2 >log"],
  ["sh", "cp a \\\n    b", "cp a \\ \n    b"],
  ["sh", "cd out\n  rm -rf tmp", "cd out rm -rf tmp"],
  ["sh", "cat <<E\na\n# b\nE", "cat <<E\na\n# c\nE"],
  ["rb", "return a", "return\n  a"],
  ["rb", "%w[a - b]", "%w[a-b]"],
  ["rb", "# frozen_string_literal: false\n  a", "# frozen_string_literal: true\n  a"],
  ["kt", "val x = a - b", "val x = a\n    - b"],
  ["go", "b := `a:\n  b: 1`", "b := `a:\nb: 1`"],
  ["go", "//go:embed a.txt\n\tvar b string", "// go:embed a.txt\n\tvar b string"],
  ["c", "#define SQ(x) x*x\n  return a;", "#define SQ (x) x*x\n  return a;"],
  ["php", '/** @IsGranted("ROLE_ADMIN") */\n    go();', '/** @IsGranted("ROLE_USER") */\n    go();'],
  ["cs", "#if DEBUG\n    Go();\n#endif", "#if RELEASE\n    Go();\n#endif"],
];

const LAYOUT = [
  ["ts", "return go(a, [b]) // why", "return go(\n    a,\n    [b,],\n  ); /* because */"],
  ["tsx", "return <p>one two {a}</p>;", "return <p>\n    one\n    two {a}\n  </p>;"],
  ["py", '"""Adds."""\n    return go(a, b)', '"""Sums."""\n    # Both.\n    return go(\n        a,\n        b,\n    )'],
  ["py", '"""Adds.\n\n    >>> work(1, 2)\n    3\n    """', '"""Sums.\n\n    >>> work(1, 2)\n    3\n    """'],
  ["rs", "go(a, b);", "/// Goes.\n    go(\n        a,\n        b,\n    );"],
  ["sh", "cp a b # copy", "cp a \\\n    b"],
  ["rb", "go(a,b)", "# Goes.\n  go(a, b)"],
  ["go", "b := T{a}", "b := T{\n\t\ta, // The first.\n\t}"],
  ["java", "if (a>1) { go(); }", "/** Goes. */\n    if (a > 1) {\n      go();\n    }"],
  ["php", "/** @var int $a */\n    go($a);", "/** @var int $a The count. */\n    go( $a );"],
];

const WHOLE_FILES = [
  ["a.go", "//go:build linux\n\npackage p\n", "//go:build windows\n\npackage p\n"],
  [
    "a.go",
    'package p\n\n// int a = 1;\n// int b;\nimport "C"\n',
    'package p\n\n// int a = 2;\n// int b;\nimport "C"\n',
  ],
  ["a.vue", '<template>\n  <p class="a">x</p>\n</template>\n', '<template>\n  <p class="b">x</p>\n</template>\n'],
  ["a.yml", "notes: |\n  # Title\n", "notes: |\n  # Heading\n"],
  ["a.py", 'a = f"{x = }"\n', 'a = f"{x=}"\n'],
  ["a.rs", "/// ```\n/// assert!(f());\n/// ```\nfn f() {}\n", "/// ```\n/// assert!(!f());\n/// ```\nfn f() {}\n"],
  ["Dockerfile", "# syntax=docker/dockerfile:1\nFROM a\n", "# syntax=docker/dockerfile:2\nFROM a\n"],
  ["a.css", "* { margin: 0 }\n", "* { margin: 1px }\n"],
  [".github/workflows/a.yml", "steps:\n  - uses: a/b@v1\n", "steps:\n  - uses: a/b@v2\n"],
];

const wrapped = ([ending, before, after]) => [`a.${ending}`, WRAPPERS[ending](before), WRAPPERS[ending](after)];

function contextsOf(rows) {
  const dir = repositoryOfChanges(rows.map(([path, was, is]) => ({ before: { [path]: was }, after: { [path]: is } })));
  return (index) => diffContext(plainRequest(dir, `change-${index}^!`));
}

const numbered = (rows) => rows.map((row, index) => [...row, index]);
const contextAt = contextsOf([...CODE.map(wrapped), ...LAYOUT.map(wrapped), ...WHOLE_FILES]);

test.each(numbered(CODE))("in %s, %j to %j changes the function's body", async (_, __, ___, index) => {
  const { result, markdown } = await contextAt(index);
  expect(markdown).not.toContain("No code or setting changes");
  expect(result.symbols.find(({ name }) => name.endsWith("work")).effects).toContain("body-changed");
});

test.each(numbered(LAYOUT))("in %s, %j to %j is only comments and layout", async (_, __, ___, index) => {
  expect((await contextAt(CODE.length + index)).markdown).toContain("No code or setting changes");
});

test.each(numbered(WHOLE_FILES))("in %s, %j to %j is a change", async (_, __, ___, index) => {
  expect((await contextAt(CODE.length + LAYOUT.length + index)).markdown).not.toContain("No code or setting changes");
});
