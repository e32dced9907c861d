import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { plainRequest } from "../support/context.ts";
import { importRepository } from "../support/imported.ts";
import { holds } from "../support/properties.ts";

const FILES = 4;

const remark = fc.constantFrom("plain words", "<|endoftext|>", "```", "日本語の説明 🎉", "a ".repeat(300), "@@ 1-2");
const statement = fc.record({ file: fc.nat(FILES - 1), callee: fc.nat(5), remark });
const project = fc.array(fc.array(fc.array(statement, { maxLength: 9 }), { maxLength: 6 }), {
  minLength: FILES,
  maxLength: FILES,
});

/** Each file is a list of functions, and each function a list of calls to others. */
function sourcesOf(files) {
  const imports = files.map((_, file) => `import * as m${file} from "./m${file}";`);
  const call = ({ file, callee, remark }) => `  m${file}.run${callee}(input); // ${remark}`;
  const body = (calls, index) => [
    "",
    `/** Step ${index}. */`,
    `export function run${index}(input) {`,
    ...calls.map(call),
    "}",
  ];
  return Object.fromEntries(
    files.map((functions, file) => [`m${file}.ts`, `${[...imports, ...functions.flatMap(body)].join("\n")}\n`]),
  );
}

test("for any change, the Markdown keeps the budget and shows exactly the ranges, no line twice", async () => {
  const edited = fc.subarray([0, 1, 2, 3], { minLength: 1 });
  const budgets = fc.oneof(fc.integer({ min: 200, max: 500 }), fc.integer({ min: 500, max: 3000 }));
  await holds(
    fc.asyncProperty(project, project, edited, budgets, async (first, second, changed, budget) => {
      const sides = {
        base: sourcesOf(first),
        head: sourcesOf(first.map((file, at) => (changed.includes(at) ? second[at] : file))),
      };
      const { dir } = importRepository(sides.base, sides.head);
      const { result, markdown } = await diffContext(plainRequest(dir, "HEAD^!", { budget }));

      expect(result.tokens).toBe(countTokens(markdown, { disallowedSpecial: new Set() }));
      expect(result.tokens).toBeLessThanOrEqual(budget);

      const seen = [];
      for (const { path, side, ranges, text, truncated } of result.fragments) {
        const lines = sides[side][path].split("\n");
        const expected = ranges.map(([from, to]) => lines.slice(from - 1, to).join("\n")).join("\n⋮\n");
        const start = (all) => all.split("\n").map((line) => line.slice(0, truncated ? 100 : undefined));
        expect(start(text)).toEqual(start(expected));
        for (const line of text.split("\n").filter((shown) => shown !== "⋮")) expect(markdown).toContain(line);
        for (const [from, to] of ranges) for (let line = from; line <= to; line++) seen.push(`${side} ${path} ${line}`);
      }
      expect(new Set(seen).size).toBe(seen.length);
      const marked = [...markdown.matchAll(/^@@ (\d+)(?:-(\d+))?/gm)].map(([, from, to = from]) => to - from + 1);
      expect(marked.reduce((a, b) => a + b, 0)).toBe(seen.filter((id) => id.startsWith("head")).length);
    }),
    20,
  );
});
