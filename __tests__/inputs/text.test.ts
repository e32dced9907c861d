import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { getEncoding } from "js-tiktoken";
import { expect, test } from "vitest";
import { check, EDIT, price, SHOP, user } from "./check.ts";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each([
  ["UTF-16 LE", "価格", utf16],
  ["UTF-16 BE", "価格", (text) => utf16(text).swap16()],
  ["UTF-8 with a BOM", "é", (text) => `\ufeff${text}`],
  ["a literal U+FFFD", "\ufffd", (text) => text],
])("%s is read as text", async (_, word, encode) => {
  const file = (text) => encode(text.replace(/(return .*);/, `$1; // ${word}`));
  const { symbols, markdown } = await check(
    { "price.ts": file(price()), "cart.ts": file(user()) },
    { "price.ts": file(price(3)) },
  );
  expect(symbols.map(({ name }) => name)).toEqual(["price"]);
  expect(markdown).toContain(`+  return n * 3; // ${word}\n`);
  expect(markdown).toContain(`return price(n) + 1; // ${word}\n`);
  expect(markdown).not.toContain("\ufeff");
});

test("a file in a legacy encoding keeps its symbols and its ASCII, and shows U+FFFD for the rest", async () => {
  const file = (text) => Buffer.from(text.replace(/(return .*);/, "$1; // café"), "latin1");
  const { symbols, markdown, paths } = await check(
    { "price.ts": file(price()), "cart.ts": file(user()) },
    { "price.ts": file(price(3)) },
  );
  expect([symbols.map(({ name }) => name), paths("caller")]).toEqual([["price"], ["cart.ts"]]);
  expect(markdown).toContain("+  return n * 3; // caf\ufffd\n");
});

test("an edit that changes only bytes that are not UTF-8 is still an edit", async () => {
  const file = (word) => Buffer.from(price().replace(/(return .*);/, `$1 + "${word}".length;`), "latin1");
  const { symbols } = await check({ "price.ts": file("é") }, { "price.ts": file("è") });
  expect(symbols.map(({ name }) => name)).toEqual(["price"]);
});

test.each([
  ["CRLF", (text) => `// one\n${text}`.replaceAll("\n", "\r\n")],
  ["a lone CR, a form feed and U+2028", (text) => `/* a\rb\fc\u2028d */\n${text}`],
  ["no final newline", (text) => `// one\n${text}`.trimEnd()],
])("with %s, line numbers are git's", async (_, file) => {
  const head = { "price.ts": file(price(3)), "cart.ts": file(user()) };
  const { symbols, fragments } = await check({ ...head, "price.ts": file(price()) }, head);
  expect(symbols).toMatchObject([{ line: 2, callers: { sites: [{ path: "cart.ts", line: 5, shown: true }] } }]);
  for (const { path, ranges, text } of fragments) {
    const lines = head[path].split(/\r?\n/);
    expect(text).toBe(ranges.map(([first, last]) => lines.slice(first - 1, last).join("\n")).join("\n⋮\n"));
  }
});

test.each([
  ["syntax errors", "a.ts", "function ((( {{ ]\n"],
  ["conflict markers", "a.ts", "<<<<<<< ours\nlet a = 1;\n=======\nlet a = 2;\n>>>>>>> theirs\n"],
  ["deep nesting", "a.ts", `const deep = ${"(".repeat(20_000)}1${")".repeat(20_000)};\n`],
  ["an unknown language", "a.zork", "whatever\n"],
])("a file with %s still shows its edit in its block", async (_, path, top) => {
  const file = (n) => `${top}\nfunction outer() {\n${"  step();\n".repeat(8)}  last(${n});\n}\n`;
  const { markdown, paths } = await check({ ...SHOP, [path]: file(1) }, { ...EDIT, [path]: file(2) });
  expect(markdown).toContain("+  last(2);");
  expect(markdown).toContain("function outer() {");
  expect(paths("caller")).toEqual(["cart.ts"]);
});

test("a tokenizer's special token is counted as text", async () => {
  const { markdown, tokens } = await check(SHOP, { "a.txt": "<|endoftext|>\n" });
  expect(markdown).toContain("+<|endoftext|>");
  expect(tokens).toBe(getEncoding("o200k_base").encode(markdown, [], []).length);
});

test.each([
  ["underscores", "_".repeat(50_000)],
  ["CJK", "価格表示中".repeat(1000)],
  ["emoji", "😀".repeat(1100)],
  ["emoji, one unit later", `a${"😀".repeat(1100)}`],
])("an endless line of %s is cut between characters", async (_, line) => {
  const { fragments, markdown, tokens } = await check(SHOP, { "a.txt": `${line}\n` }, { budget: 8000 });
  expect(fragments).toMatchObject([{ path: "a.txt", truncated: true }]);
  expect(fragments[0].text.isWellFormed()).toBe(true);
  expect(tokens).toBe(countTokens(markdown));
});

test("fences and markup in a file stay inside the code block", async () => {
  const lines = ["```", "````", "</details>", "<!-- diffhalo:context -->", "a\r`````"];
  const { markdown } = await check(SHOP, { "a.md": `${lines.join("\n")}\n` });
  const [, inside] = /^`{6}diff\n(.*?)\n`{6}$/ms.exec(markdown) ?? [];
  for (const line of lines) expect(inside).toContain(line.replace("\r", "\\r"));
});
