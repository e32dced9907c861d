import { expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { failureOf } from "../../src/report/failures.ts";
import { contextOf } from "../support/context.ts";
import { importRepository } from "../support/imported.ts";

const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> topic\n`;
const MARKERS = conflict("a", "b");
const reasonsOf = ({ result }) => Object.fromEntries(result.unchecked.map(({ name, reason }) => [name, reason]));
const each = (files, reason) => Object.fromEntries(Object.keys(files).map((path) => [path, reason]));
const README = { "README.md": "Shop\n" };

test("conflict markers fail any kind in fail-on, in every language, and strings that hold them do not", async () => {
  const endings = "ts vue py go java rs cs c cpp rb php kt swift scala sh".split(" ");
  const conflicted = {
    ...Object.fromEntries(endings.map((ending) => [`a.${ending}`, MARKERS])),
    "in-code.php": `<?php\nfunction f() {\n${conflict("  g(1);", "  g(2);")}}\n`,
    "half.ts": "export const a = 1;\n>>>>>>> topic\n",
    "comment.ts": `/*\n${MARKERS}*/\n`,
  };
  const quoting = {
    "b.ts": `export const text = \`\n${MARKERS}\`;\n`,
    "b.py": `text = """\n${MARKERS}"""\n`,
    "b.go": `package b\nvar text = \`\n${MARKERS}\`\n`,
    "b.java": `class B { String text = """\n${MARKERS}"""; }\n`,
    "b.rs": `const TEXT: &str = r#"\n${MARKERS}"#;\n`,
    "b.cs": `class B { string text = @"\n${MARKERS}"; }\n`,
    "b.cpp": `auto text = R"(\n${MARKERS})";\n`,
    "b.rb": `text = <<~TEXT\n${MARKERS}TEXT\n`,
    "b.php": `<?php\n$text = <<<'TEXT'\n${MARKERS}TEXT;\n`,
    "b.kt": `val text = """\n${MARKERS}"""\n`,
    "b.swift": `let text = """\n${MARKERS}"""\n`,
    "b.scala": `val text = """\n${MARKERS}"""\n`,
    "b.sh": `cat <<'TEXT'\n${MARKERS}TEXT\n`,
    "b.md": "Heading\n=======\n",
    "underline.py": '"""\nHeading\n=======\n"""\n',
    "tests/fixtures/merge.ts": MARKERS,
  };
  const context = await contextOf(README, { ...conflicted, ...quoting }, { "fail-on": ["usual-companion"] });
  expect(reasonsOf(context)).toEqual(each(conflicted, "conflict markers"));
  expect(failureOf(context).message).toMatch(/\(conflict markers\).*\. Resolve the conflict\.$/);
});

test("a new syntax error is unchecked, and fails only where fail-on says so", async () => {
  const functions = Array.from({ length: 40 }, (_, at) => `function f${at}(a) {\n  if (a) {\n    g(${at});\n  }\n}\n`);
  const edits = {
    "heading.ts": ["export function total(amount: number) {}\n", "export function renamed2(amount: number {{{ (((\n"],
    "long.ts": [functions.join(""), functions.join("").replace("g(20);\n  }", "g(20);")],
    "colon.py": ["def f(a):\n    return a\n", "def f(a)\n    return a\n"],
    "brace.c": ["int f(int a) {\n  return a;\n}\n", "int f(int a) {\n  return a;\n"],
    "Brace.kt": ["fun f(a: Int) {\n  g(a)\n}\n", "fun f(a: Int) {\n  g(a\n}\n"],
  };
  const side = (at) => Object.fromEntries(Object.entries(edits).map(([path, texts]) => [path, texts[at]]));
  const old = (value) => ({ "old.ts": `const a = ${value};\nconst b = = 2;\n` });
  const { dir } = importRepository({ ...side(0), ...old(1) }, { ...side(1), ...old(2) });
  const failingOn = (kind) => diffContext({ repo: dir, range: "HEAD^!", options: { "fail-on": [kind] } });
  const [lenient, strict] = [await failingOn("stale-caller"), await failingOn("unchecked")];
  expect(reasonsOf(lenient)).toEqual(each(edits, "new syntax error, or syntax that diffhalo cannot read"));
  expect(lenient.failures).toEqual([]);
  expect(failureOf(strict).message).toMatch(/Mend the syntax/);
});

test("source that a check could not read fails that kind of finding, and no other", async () => {
  const price = (parameters) => `export function price(${parameters}) {}\n`;
  const deep = `import { price } from "./price";\nprice(${"[".repeat(2100)}${"]".repeat(2100)});\n`;
  const { dir } = importRepository({ "price.ts": price("n"), "deep.ts": deep }, { "price.ts": price("n, tax") });
  const failingOn = (...kinds) => diffContext({ repo: dir, range: "HEAD^!", options: { "fail-on": kinds } });
  expect(failureOf(await failingOn("stale-caller")).message).toMatch(/deep\.ts \(too complex to parse\).*`ignore`/);
  expect((await failingOn("dangling-reference")).failures).toEqual([]);
  expect((await failingOn()).failures).toEqual([]);
});
