import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/read.ts";
import { contextOf } from "../support/context.ts";

const CONFIG = ".github/diffhalo.yml";
const block = (body, targets, label = "") =>
  `top\n# LINT.IfChange${label}\n${body}\n# LINT.ThenChange(${targets})\nend\n`;
const labelled = (body) => block(body, "", "(n)");
const source = (targets, body = "1") => ({ "a/x.txt": block(body, targets) });
const OTHERS = { "a/y.txt": "1\n", "b/z.txt": labelled("1"), "CHANGELOG.md": "# 1\n" };
const rule = (then) => ({ [CONFIG]: `rules:\n  - if: a/*.txt\n    then: ${then}\n    message: Say why.\n` });
const EDIT = { "a/y.txt": "2\n" };
const SEVERAL = "\n#   y.txt,\n#   //b/z.txt:n,\n# ";

test.each([
  ["a relative path", source("y.txt"), source("y.txt", "2"), ["a/y.txt:1 a/y.txt must change too"]],
  ["a target that follows", source("y.txt"), { ...source("y.txt", "2"), ...EDIT }, []],
  ["an edit outside the block", source("y.txt"), { "a/x.txt": `${block("1", "y.txt")}more\n` }, []],
  ["targets on several lines", source(SEVERAL), source(SEVERAL, "2"), ["a/y.txt:1", 'b/z.txt:2 The block "n"']],
  ["a label that follows", source("../b/z.txt:n"), { ...source("../b/z.txt:n", "2"), "b/z.txt": labelled("2") }, []],
  [
    "an edit beside the label",
    source("//b/z.txt:n"),
    { ...source("//b/z.txt:n", "2"), "b/z.txt": `${labelled("1")}2\n` },
    ["b/z.txt:2"],
  ],
  ["comments removed with an edit", source("y.txt"), { "a/x.txt": "top\n1\n2\nend\n" }, ["a/y.txt:1"]],
  ["comments removed alone", source("y.txt"), { "a/x.txt": "top\n1\nend\n" }, []],
  ["a deleted file", source("y.txt"), { "a/x.txt": null }, ["a/y.txt:1"]],
  ["a new rule", {}, source("y.txt"), []],
  [
    "a missing file",
    source("no.txt"),
    source("no.txt", "2"),
    ["a/x.txt:4 This LINT.ThenChange names no.txt, but a/no.txt does not exist. Correct"],
  ],
  [
    "a missing label",
    {},
    source("y.txt:n"),
    ["a/x.txt:4 This LINT.ThenChange names y.txt:n, but a/y.txt has no block"],
  ],
  ["a mended target", source("no.txt"), source("y.txt"), []],
  ["half a rule", {}, { "a.txt": "# LINT.IfChange\n" }, ["a.txt:1 This rule is incomplete"]],
  ["an example in Markdown", {}, { "a.md": `~~~\n${block("1", "no.txt")}~~~\n` }, []],
  ["prose alone", { "a.md": block("1", "b/z.txt:n") }, { "a.md": block("2", "b/z.txt:n") }, ["b/z.txt:2"]],
  [
    "a rule of the config",
    rule("CHANGELOG.md"),
    EDIT,
    ["CHANGELOG.md:1 CHANGELOG.md must change when a/y.txt does, by rule 1 of the config: Say why"],
  ],
  ["one that is met", rule("b/"), { ...EDIT, "b/new.txt": "1\n" }, []],
  ["one that the change removes", rule("b/"), { ...EDIT, [CONFIG]: null }, ["b/z.txt:1"]],
  ["one that the change adds", {}, { ...EDIT, ...rule("b/") }, []],
  ["one on a file with no text", rule("'*.md'"), { "a/bin.txt": "\0" }, ["CHANGELOG.md:1"]],
  ["one whose target has no text", { ...rule("'*.png'"), "a.png": "\0" }, EDIT, ["a.png:1"]],
  [
    "one that names nothing",
    rule("c/"),
    EDIT,
    ['a/y.txt:1 Rule 1 of the config has then: "c/", which matches no file. Check'],
  ],
  ["one that the change mends", rule("c/"), { ...EDIT, ...rule("b/") }, []],
])("%s", async (_, before, after, expected) => {
  const { result, failures } = await contextOf({ ...OTHERS, ...before }, after, { "fail-on": ["team-rule"] });
  const found = result.findings.filter(({ kind }) => kind === "team-rule");
  expect(found.map(({ path, line, message }) => `${path}:${line} ${message}`)).toEqual(
    expected.map((text) => expect.stringContaining(text)),
  );
  expect(failures).toEqual(expected.length > 0 ? ["team-rule"] : []);
});

test("a change cannot pass by ignoring the file that holds its rule", async () => {
  const after = { ...source("y.txt", "2"), [CONFIG]: "ignore: a/x.txt\n" };
  const { failures } = await contextOf({ ...OTHERS, ...source("y.txt") }, after, { "fail-on": ["team-rule"] });
  expect(failures).toEqual(["unchecked"]);
});

test.each([
  ["rules:\n  - if: a\n", 'line 2: this rule has no valid "then"'],
  ["rules:\n  - if: a\n    than: b\n", 'line 3: unknown key "than" (did you mean "then"?)'],
  ["rules:\n  if: a\n  then: b\n", "line 1: rules must be a list"],
])("the config %j is refused", (text, message) => {
  expect(() => parseConfig(Buffer.from(text), "config")).toThrow(message);
});
