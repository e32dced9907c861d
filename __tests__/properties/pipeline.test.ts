import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { diffContext, taskContext } from "../../src/engine.ts";
import { resultSchema } from "../../src/report/result.ts";
import { MemoryCache } from "../../src/workspace/memory-cache.ts";
import { importRepository } from "../support/imported.ts";
import { holds } from "../support/properties.ts";
import { scratchDir } from "../support/repository.ts";

const markdownIt = new MarkdownIt({ html: true });
const budgets = fc.oneof(fc.integer({ min: 200, max: 400 }), fc.integer({ min: 400, max: 6000 }));
/** Shared by all cases, so that a wrong key would serve one repository another's facts. */
const warm = { cacheDir: scratchDir(), memory: new MemoryCache() };

async function expectSound(ask, request) {
  const cold = await ask(request);
  const { result, markdown } = cold;
  resultSchema.parse(result);
  expect(markdown.isWellFormed()).toBe(true);
  expect(result.tokens).toBe(countTokens(markdown, { disallowedSpecial: new Set() }));
  expect(result.tokens).toBeLessThanOrEqual(request.options.budget);

  // A fence that was left open would swallow this line, and one that closed early would let a file's text out.
  const blocks = markdownIt.parse(`${markdown}\nthe end\n`, {});
  expect(blocks.at(-2).content).toBe("the end");
  const fileHeadings = blocks.filter(({ type, tag }) => type === "heading_open" && tag === "h3");
  // A lead's patch has its fence inside the list.
  expect(blocks.filter(({ type, level }) => type === "fence" && level === 0)).toHaveLength(fileHeadings.length);
  expect(blocks.flatMap((block) => block.children ?? block).filter(({ type }) => type.startsWith("html"))).toEqual([]);

  const accounted = new Set([...result.fragments, ...result.omitted].map(({ path }) => path));
  expect(result.files.filter(({ path, previousPath }) => !accounted.has(path) && !accounted.has(previousPath))).toEqual(
    [],
  );

  const { cacheDir, memory } = warm;
  await ask({ ...request, cacheDir, memory });
  for (const kept of [{ cacheDir }, { memory }]) expect(await ask({ ...request, ...kept })).toEqual(cold);
}

const SOURCES = {
  ts: (own, other) =>
    `import { f${other} } from "./m${other}";\n\nexport function f${own}(n) {\n  return f${other}(n);\n}\n`,
  py: (own, other) => `from m${other} import f${other}\n\ndef f${own}(n):\n    return f${other}(n)\n`,
  go: (own, other) => `package m\n\nfunc F${own}(n int) int {\n\treturn F${other}(n)\n}\n`,
  md: (own, other) => `# \`f${own}\`\n\n\`\`\`\nf${other}(1)\n\`\`\`\n`,
};
const START = Object.fromEntries(
  Object.entries(SOURCES).flatMap(([ending, source]) =>
    [0, 1, 2].map((n) => [`m${n}.${ending}`, source(n, (n + 1) % 3)]),
  ),
);
const LINES = ["", "}", "f0(1, 2)", "def f1():", "```", "````", "</details>", "<<<<<<< ours", "\r", "# é 🎉", "@@ 1-2"];

const edit = fc.record({
  kind: fc.constantFrom("insert", "insert", "cut", "rename", "delete", "copy", "crlf", "respell"),
  file: fc.nat(),
  at: fc.nat(6),
  line: fc.constantFrom(...LINES),
});

/** The paths that one edit changes, with their new contents. */
function applyEdit(files, { kind, file, at, line }) {
  const paths = Object.keys(files).filter((path) => files[path] !== null);
  const path = paths[file % paths.length];
  const [text, lines] = [files[path], files[path].split("\n")];
  return {
    insert: { [path]: lines.toSpliced(at, 0, line).join("\n") },
    cut: { [path]: lines.toSpliced(at, 2).join("\n") },
    rename: { [path]: null, [`d${at}/${path}`]: text },
    delete: paths.length > 1 ? { [path]: null } : {},
    copy: { [`c${at}${path.replaceAll("/", "")}`]: text },
    crlf: { [path]: text.replaceAll("\n", "\r\n") },
    respell: { [path]: text.replace(/(function|def|func) \w+/, `$1 g${at}`) },
  }[kind];
}

test("any history of edits gives a sound result, the same with a cache as without", async () => {
  const histories = fc.array(fc.array(edit, { minLength: 1, maxLength: 4 }), { minLength: 2, maxLength: 4 });
  await holds(
    fc.asyncProperty(histories, budgets, async (history, budget) => {
      const files = { ...START };
      const commits = history.map((edits) => {
        for (const each of edits) Object.assign(files, applyEdit(files, each));
        return { ...files };
      });
      const { dir } = importRepository(START, ...commits);
      for (const range of ["HEAD^!", `HEAD~${commits.length}..HEAD`])
        await expectSound(diffContext, { repo: dir, range, options: { budget } });
    }),
    4,
  );
}, 120_000);

const ENDINGS = "ts tsx js vue svelte py ipynb go java rs cs c cpp rb php kt scala sh md yml json".split(" ");
const SCRAPS = [
  ...LINES,
  ..."( ) { } [ < > \" ' ` \\ \t \n \n class def fn func import a b . : ; = /* <?php <script>".split(" "),
];
const contents = fc.oneof(
  fc.uint8Array({ maxLength: 300, size: "max" }),
  fc.uint8Array({ min: 1, maxLength: 300, size: "max" }),
  fc.uint8Array({ maxLength: 100, size: "max" }).map((bytes) => Buffer.from([0xff, 0xfe, ...bytes])),
  fc.array(fc.constantFrom(...SCRAPS), { maxLength: 120, size: "max" }).map((scraps) => scraps.join(" ")),
);

test("any bytes, under any language's ending, give a sound result", async () => {
  const versions = fc.tuple(...ENDINGS.map(() => fc.tuple(contents, contents)));
  await holds(
    fc.asyncProperty(versions, budgets, fc.string({ unit: "binary" }), async (pairs, budget, words) => {
      const side = (index) => Object.fromEntries(ENDINGS.map((ending, at) => [`a.${ending}`, pairs[at][index]]));
      const request = { repo: importRepository(side(0), side(1)).dir, options: { budget } };
      await expectSound(diffContext, { ...request, range: "HEAD^!" });
      await expectSound(taskContext, { ...request, task: `class a ${words}` });
    }),
    2,
  );
}, 120_000);
