import fc from "fast-check";
import { expect, test } from "vitest";
import { renderBrief } from "../../src/pull/report/brief.ts";
import { COMMENT_LIMIT, renderReport, SUMMARY_LIMIT } from "../../src/pull/report/report.ts";
import { readMarkdown } from "../support/github/markdown.ts";

const COMMITS = { repositoryUrl: "https://github.test/acme/shop", head: "aaaaaaa1", mergeBase: "bbbbbbb2" };
const BLOB = `${COMMITS.repositoryUrl}/blob`;
const RUN_URL = `${COMMITS.repositoryUrl}/actions/runs/42`;

const site = (path, line, symbol, confidence = 1) => ({ path, line, symbol, confidence, shown: true });
const sites = (...listed) => ({ total: listed.length, sites: listed });
const symbol = (name, rest = {}) => ({
  ...{ name, path: "src/price.ts", side: "head", line: 3, kind: "function", status: "modified", unsearched: 0 },
  ...{ effects: ["body-changed"], effectsOn: {}, conditions: [], updated: { callers: 0, tests: 0 } },
  ...{ callers: sites(), dependencies: sites(), tests: sites(), ...rest },
});
const called = (name, rest = {}) => symbol(name, { callers: sites(site("src/cart.ts", 4, "cart")), ...rest });
const fragment = (rest = {}) => ({
  ...{ path: "src/cart.ts", side: "head", ranges: [[3, 5]], role: "caller", symbol: "cart" },
  ...{ reason: "calls totalPrice, which changed", text: "totalPrice(1);", ...rest },
});
const NOTHING = {
  symbols: [],
  fragments: [],
  history: { commits: [] },
  leads: [],
  forOthers: [],
  dismissed: [],
  findings: [],
  unchecked: [],
  warnings: [],
};
const render = (symbols, fragments = [], limit = COMMENT_LIMIT) =>
  renderReport({ ...NOTHING, symbols, fragments }, COMMITS, limit, { moreUrl: RUN_URL });
const lead = (rest = {}) => ({
  ...{
    kind: "unchanged-twin",
    path: "remind.ts",
    line: 31,
    confidence: 0.6,
    id: "0a1b2c3d",
    cause: { path: "bill.ts", line: 12 },
  },
  ...{
    message: "still reads as bill.ts:12 did before this change",
    code: "a\nif (due < now)\nb",
    edit: "-if (due < now)\n+if (due <= now)",
    ...rest,
  },
});
const FOLDS = ["Users (1 symbol)", "Context (1 fragment)"].flatMap((title) => [
  `<details><summary>${title}</summary>`,
  "</details>",
]);
const withoutLinks = (markdown) => markdown.replace(/\[(`.*?`)\]\(\S+?\)/g, "$1");

test("leads come first, each with both of its ends, and the lesser limits are folded", () => {
  const result = {
    ...NOTHING,
    leads: [lead()],
    dismissed: ["1", "2"],
    checked: { asText: ["a.ex", "b.ex", "ci.yml", "far.ts"], unsearched: 0 },
  };
  const report = renderReport(result, COMMITS, COMMENT_LIMIT, { resolved: [{ path: "old.ts", line: 4 }] });
  expect(withoutLinks(report).split("\n\n")).toEqual([
    "**diffhalo: 1 place to check** at `aaaaaaa`",
    "**1.** `remind.ts:31` still reads as `bill.ts:12` did before this change. <sub>unchanged-twin, 60% · `0a1b2c3d`</sub>",
    "```diff\n@@ changed: bill.ts:12\n-if (due < now)\n+if (due <= now)\n@@ not changed: remind.ts:31\n a\n if (due < now)\n b\n```",
    "✅ Resolved: `old.ts:4`. 2 leads dismissed.",
    expect.stringMatching(/^<sub>.*context dismiss/),
    "<details><summary>Not followed (2 limits)</summary>",
    "- anything but breaks in 1 file of this wide change",
    "- the syntax of 2 `.ex` files",
    "</details>\n",
  ]);
});

test("a lead's text stays text", () => {
  const text = "@mona #12 </sub><!-- ``` |\n# x";
  const hostile = lead({ path: text, message: text, code: text, edit: text, cause: { path: text, line: 1 } });
  const { prose, codeBlocks } = readMarkdown(renderReport({ ...NOTHING, leads: [hostile] }, COMMITS, COMMENT_LIMIT));
  expect(prose).not.toMatch(/[@#`]/);
  expect(codeBlocks).toHaveLength(1);
});

const notice = (name) => ({ kind: "column-dropped", name, path: "up.sql", side: "head", line: 1 });

test("a brief report has the leads, the summary and a link, in which text stays text", () => {
  const result = { ...NOTHING, leads: [lead()], forOthers: [notice("@mona `#12")], fragments: [fragment()] };
  const { prose, links, codeBlocks } = readMarkdown(renderBrief(result, COMMITS, { moreUrl: RUN_URL }));
  expect(prose).toMatch(/For others.*Database: drops the column.*Full report.*1 fragment of context/s);
  expect(prose).not.toMatch(/[@#`]/);
  expect(links.at(-1)).toBe(RUN_URL);
  expect(codeBlocks).toHaveLength(1);
});

test("two long leads give up the summary and their causes before their own code", () => {
  const [code, path] = [`${"x".repeat(150)}\n`.repeat(3).trim(), `${"deep/".repeat(10)}a.ts`];
  const leads = [1, 2].map((line) => lead({ path, line, code, edit: code, cause: { path, line: line + 5 } }));
  const brief = renderBrief({ ...NOTHING, leads, forOthers: Array(50).fill(notice(path)) }, COMMITS);
  expect(brief.length).toBeLessThan(2400);
  expect(readMarkdown(brief).codeBlocks).toEqual([code, code]);
});

test("users and code are folded", () => {
  const symbols = [
    symbol("totalPrice", {
      callers: sites(site("src/cart.ts", 9, "cart"), site("src/cart.ts", 4, "cart"), site("old.js", 2, null, 0.3)),
      dependencies: sites(site("src/tax.ts", 1, "taxOn")),
      tests: { total: 25, sites: [site("price.test.ts", 6, "adds tax")] },
      unsearched: 2,
    }),
    symbol("unused"),
    called("RATE", { kind: "variable", status: "removed", side: "base", effects: ["removed"] }),
  ];
  const fragments = [fragment({ role: "changed", text: "the diff" }), fragment({ redacted: true })];
  expect(withoutLinks(render(symbols, fragments)).split("\n")).toEqual([
    "**diffhalo: no leads** at `aaaaaaa`",
    "",
    "<details><summary>Users (2 symbols)</summary>",
    "",
    "**`RATE`** removed in `src/price.ts`",
    "- Still used by `cart` in `src/cart.ts:4`",
    "",
    "**`totalPrice`** modified in `src/price.ts`",
    "- Used by",
    "  - `cart` in `src/cart.ts:4`, `9`",
    "  - code in `old.js:2` _(possible)_",
    "- Relies on `taxOn` in `src/tax.ts:1`",
    "- In tests: `adds tax` in `price.test.ts:6` and perhaps 24 more",
    "- Other files may use it, and were not examined",
    "",
    "</details>",
    "",
    "<details><summary>Context (1 fragment)</summary>",
    "",
    "**`src/cart.ts:3-5`** calls `totalPrice`, which changed _(redacted)_",
    "",
    expect.stringMatching(/^```\w+$/),
    "totalPrice(1);",
    "```",
    "",
    "</details>",
    "",
  ]);
});

test("tests and dependencies take one line for each file, and guesses stay apart", () => {
  const dependencies = sites(site("tax.ts", 1, "taxOn"), site("tax.ts", 8, "RATE"), site("tax.ts", 9, "round", 0.3));
  const tests = sites(site("price.test.ts", 16, "adds tax"), site("price.test.ts", 6, "rounds"));
  const report = render([symbol("totalPrice", { dependencies, tests })]);
  expect(withoutLinks(report).split("\n").slice(5, -3)).toEqual([
    "- Relies on",
    "  - `taxOn`, `RATE` in `tax.ts`",
    "  - `round` in `tax.ts:9` _(possible)_",
    "- In tests: `price.test.ts:6`, `16`",
  ]);
  expect(readMarkdown(report).links).toContain(`${BLOB}/aaaaaaa1/tax.ts#L8`);
});

test("a removed symbol links to the merge base, and its users to the head", () => {
  const { links } = readMarkdown(render([called("gone", { status: "removed", side: "base" })]));
  expect(links.slice(-2)).toEqual([`${BLOB}/bbbbbbb2/src/price.ts#L3`, `${BLOB}/aaaaaaa1/src/cart.ts#L4`]);
});

test.each([
  ["my dir/a b.ts", "my%20dir/a%20b.ts#L3-L5"],
  ["源/码.ts", "%E6%BA%90/%E7%A0%81.ts#L3-L5"],
  ["café.ts", "caf%C3%A9.ts#L3-L5"],
  [`it's "so".ts`, "it's%20%22so%22.ts#L3-L5"],
  ["-rf.ts", "-rf.ts#L3-L5"],
  ["new\nline.ts", "new%0Aline.ts#L3-L5"],
  ["app/(shop)/[id]/x).ts", "app/%28shop%29/%5Bid%5D/x%29.ts#L3-L5"],
  ["50%#?.ts", "50%25%23%3F.ts#L3-L5"],
  ["README.md", "README.md?plain=1#L3-L5"],
  ["plot.ipynb", "plot.ipynb"],
])("links to exactly %j", (path, ending) => {
  expect(readMarkdown(render([], [fragment({ path })])).links.at(-1)).toBe(`${BLOB}/aaaaaaa1/${ending}`);
});

test("repository text stays text, wherever it appears", () => {
  const pieces = ["@mona", "#12", "GH-12", "www.x.test", ":+1:", "</details>", "<!--", "```", "`", "\\", "\n", " "];
  const text = fc.string({ unit: fc.constantFrom(...pieces, "[", "]", "(", ")", "**", "a", ",", "|"), minLength: 1 });
  fc.assert(
    fc.property(text, text, text, text, (path, name, reason, code) => {
      const users = sites(site(path, 1, name), site(path, 2, null));
      const shown = fragment({ path, reason, text: `{${code}}` });
      const { prose, html, links, codeBlocks } = readMarkdown(
        render([symbol(name, { path, callers: users, dependencies: users, tests: users })], [shown]),
      );
      expect(prose).not.toMatch(/[@#<`*[\]]|GH-|www|\+1/);
      expect(html).toEqual(FOLDS);
      expect(links.map((link) => link.startsWith(COMMITS.repositoryUrl))).toEqual(Array(9).fill(true));
      expect(codeBlocks).toEqual([shown.text]);
    }),
    { numRuns: 500, seed: 1 },
  );
});

test("fences, a closing tag and our own marker stay inside a fragment's block", () => {
  const text = "```\n````\n</details>\n<!-- diffhalo:context -->";
  const { codeBlocks, html } = readMarkdown(render([called("totalPrice")], [fragment({ text })]));
  expect(codeBlocks).toEqual([text]);
  expect(html).toEqual(FOLDS);
});

test("no delimiter is longer than GitHub's parser can match", () => {
  const ticks = "`".repeat(300);
  const report = render([called(ticks, { path: ticks })], [fragment({ text: ticks, reason: ticks })]);
  expect(report).not.toMatch(/`{81}/);
  expect(readMarkdown(report).codeBlocks[0].replaceAll("\u200b", "")).toBe(ticks);
});

test.each([
  ["comment", COMMENT_LIMIT, (text) => text.length <= 65_000],
  ["summary", SUMMARY_LIMIT, (text) => Buffer.byteLength(text) <= 1_048_576],
])("a %s that is too long is cut between fragments, and says so", (_, limit, fits) => {
  const text = "税😀\n".repeat(1000).trim();
  const report = render([called("totalPrice")], Array(200).fill(fragment({ text })), limit);
  const { codeBlocks, html, prose, links } = readMarkdown(report);
  expect(fits(report)).toBe(true);
  expect(new Set(codeBlocks)).toEqual(new Set([text]));
  expect(html.at(-1)).toBe("</details>");
  expect(prose).toContain(`Left out to fit the size limit: ${200 - codeBlocks.length} fragments.`);
  expect(links.at(-1)).toBe(RUN_URL);
});

test("one fragment too large to fit does not take the later ones with it", () => {
  const report = render([called("totalPrice")], [fragment({ text: "x".repeat(70_000) }), fragment()]);
  expect(readMarkdown(report).codeBlocks).toEqual(["totalPrice(1);"]);
});

test("of 3,000 symbols, some are folded and the rest are counted", () => {
  const report = render(Array.from({ length: 3000 }, (_, index) => called(`name${index}`)));
  const shown = report.match(/`name\d+`/g).length;
  expect(report.length).toBeLessThanOrEqual(65_000);
  expect(report).toContain(`size limit: ${(3000 - shown).toLocaleString("en-US")} symbols.`);
});
