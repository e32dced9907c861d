import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

const latin1 = (text) => Buffer.from(text, "latin1");
const utf8 = (text) => text;
const loneCr = (text) => text.replaceAll("\n", "\r");

/** A definition that takes `parameters`, and a call of it with one argument. */
const PROGRAMS = {
  py: (name, parameters) => [
    `# one\ndef ${name}(${parameters.join(", ")}):\n    return a\n`,
    `# two\nfrom f import ${name}\n\ndef use():\n    return ${name}(1)\n`,
  ],
  ts: (name, parameters) => [
    `// one\nexport function ${name}(${parameters.map((one) => `${one}: number`)}) {\n  return a;\n}\n`,
    `// two\nimport { ${name} } from "./f";\n\nexport function use() {\n  return ${name}(1);\n}\n`,
  ],
  go: (name, parameters) => [
    `// one\npackage p\n\nfunc ${name}(${parameters} int) int {\n\treturn a\n}\n`,
    `// two\npackage p\n\nfunc use() int {\n\treturn ${name}(1)\n}\n`,
  ],
  cs: (name, parameters) => [
    `// one\nclass F {\n  public static int ${name}(${parameters.map((one) => `int ${one}`)}) {\n    return a;\n  }\n}\n`,
    `// two\nclass U {\n  int Use() {\n    return F.${name}(1);\n  }\n}\n`,
  ],
};

async function broken(ending, name, saveDefinition, saveUse) {
  const [[before, use], [after]] = [["a"], ["a", "b"]].map((parameters) => PROGRAMS[ending](name, parameters));
  const [f, u] = [`f.${ending}`, `u.${ending}`];
  const files = { [f]: saveDefinition(before), [u]: saveUse(use) };
  return (await contextOf(files, { [f]: saveDefinition(after) })).result;
}

test.each(
  Object.keys(PROGRAMS).flatMap((ending) => [
    [ending, "a Latin-1 name", "größe", latin1, latin1],
    [ending, "a name that only its user saves as Latin-1", "größe", utf8, latin1],
    [ending, "lone CRs in the definition", "total", loneCr, utf8],
    [ending, "lone CRs in the user", "total", utf8, loneCr],
  ]),
)("in .%s, a break behind %s is never a silent pass", async (ending, _, ...rest) => {
  const { findings, unchecked } = await broken(ending, ...rest);
  expect([...findings, ...unchecked]).not.toEqual([]);
});

test.each(Object.keys(PROGRAMS))("in .%s, a Latin-1 comment hides nothing and is not unchecked", async (ending) => {
  const save = (text) =>
    latin1(text.replace(/one|two|(?<=return .*)$/gm, (word) => (word ? "größe" : ending === "py" ? " # é" : " // é")));
  expect(await broken(ending, "total", save, save)).toMatchObject({
    findings: [{ kind: "stale-caller" }],
    unchecked: [],
  });
});

test.each([
  ["f.py", "def work():\n    return '§'\n", [["body-changed"]]],
  ["f.ts", "export const mark = '§';\n", [["body-changed"]]],
  ["f.yml", "mark: §\n", []],
])("in %s, two texts that differ only in bytes that do not decode are not the same", async (path, text, effects) => {
  const file = (letter) => ({ [path]: latin1(text.replace("§", letter)) });
  const { markdown, result } = await contextOf(file("é"), file("è"));
  expect(markdown).not.toContain("No code or setting changes");
  expect(markdown).toContain("(not UTF-8)");
  expect(result).toMatchObject({ unchecked: [], symbols: effects.map((effects) => ({ effects })) });
});
