import fc from "fast-check";
import { expect, test } from "vitest";
import { diffAnswer } from "../../src/engine.ts";
import { applyRule } from "../../src/rules/apply.ts";
import { matchesIn } from "../../src/rules/match.ts";
import { rewritesOf } from "../../src/rules/rewrites.ts";
import { rulesOf } from "../../src/rules/widen.ts";
import { ancestry } from "../../src/syntax/tree.ts";
import { applySplices } from "../../src/workspace/splice.ts";
import { plainRequest } from "../support/context.ts";
import { repositoryOfChanges } from "../support/diffs.ts";

const SEED = 20261231;

/** Each language's function round some statements, and how it declares a local. Tokens are parted by spaces. */
const LANGUAGES = {
  ts: { open: "export function work ( first , second ) {", close: "}", declare: "const", end: ";", comment: "//" },
  py: { open: "def work ( first , second ) :", close: "", declare: "", end: "", comment: "#" },
  go: { open: "package p\nfunc work ( first int , second int ) {", close: "}", declare: "var", end: "", comment: "//" },
  java: {
    open: "class A {\nvoid work ( int first , int second ) {",
    close: "} }",
    declare: "int",
    end: ";",
    comment: "//",
  },
  rs: { open: "fn work ( first : i32 , second : i32 ) {", close: "}", declare: "let", end: ";", comment: "//" },
  cs: {
    open: "class A {\nvoid work ( int first , int second ) {",
    close: "} }",
    declare: "var",
    end: ";",
    comment: "//",
  },
  c: { open: "void work ( int first , int second ) {", close: "}", declare: "int", end: ";", comment: "//" },
  kt: { open: "fun work ( first : Int , second : Int ) {", close: "}", declare: "val", end: "", comment: "//" },
};

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom("first", "second", "total", "7", '"some_text"', "limits . most"),
    fc
      .tuple(tie("expression"), fc.constantFrom("+", "*", "=="), fc.constantFrom("first", "2"))
      .map((parts) => parts.join(" ")),
    tie("call"),
  ),
  call: fc
    .tuple(
      fc.constantFrom("round", "store . save", "notify"),
      fc.array(tie("expression"), { minLength: 1, maxLength: 3 }),
    )
    .map(([name, items]) => `${name} ( ${items.join(" , ")} )`),
}));
const statements = fc.array(
  expression.map((one) => `check ( ${one} )`),
  { minLength: 1, maxLength: 4 },
);
const programs = fc.record({ ending: fc.constantFrom(...Object.keys(LANGUAGES)), statements });

function sourceOf({ ending, statements: own }) {
  const { open, close, declare, end } = LANGUAGES[ending];
  const body = [`${declare} total = add ( first , second )`.trim(), ...own].map((line) =>
    `    ${line} ${end}`.trimEnd(),
  );
  return `${[open, ...body, close].join("\n").trimEnd()}\n`;
}

/** Runs `judge` on each sample's change. The file has an unchanged copy, so any rule at all would raise a lead. */
async function forEachChange(arbitrary, count, edit, judge) {
  const samples = fc.sample(arbitrary, { seed: SEED, numRuns: count }).map((sample) => {
    const [path, before] = [`a.${sample.ending}`, sourceOf(sample)];
    const copy = { [`other/b.${sample.ending}`]: before };
    return { before: { ...copy, [path]: before }, after: { ...copy, [path]: edit(before, sample) }, path };
  });
  const changes = samples.filter(({ before, after, path }) => before[path] !== after[path]);
  expect(changes.length).toBeGreaterThan(count / 2);
  const dir = repositoryOfChanges(changes);
  for (const [index, change] of changes.entries())
    judge(await diffAnswer(plainRequest(dir, `change-${index}^!`)), change.after[change.path]);
}

const withMore = (more) => fc.tuple(programs, fc.record(more)).map(([program, rest]) => ({ ...program, ...rest }));

test("reformatting is quiet", async () => {
  const reformat = (text, { ending, picks }) => {
    const choices = [...picks];
    const pick = (...options) => options[(choices.pop() ?? 0) % options.length];
    return text
      .replace(/ ([(,.)]) /g, (_, sign) => (sign === "," ? pick(", ", ",\n        ", ",") : pick(sign, `${sign}  `)))
      .replace(/\n(?= {4}check)/g, () => pick("\n", "\n\n", ` ${LANGUAGES[ending].comment} Why.\n`));
  };
  await forEachChange(withMore({ picks: fc.array(fc.nat(5), { minLength: 40 }) }), 16, reformat, ({ whole }, text) => {
    expect(whole.markdown, text).toContain("No code or setting changes");
    expect(whole.result.leads).toEqual([]);
  });
});

test("renaming a local has no effect, and raises no lead", async () => {
  const rename = (text, { name }) => text.replaceAll("total", name);
  await forEachChange(withMore({ name: fc.constantFrom("sum", "grandTotal", "n") }), 16, rename, ({ whole }, text) => {
    expect(
      whole.result.symbols.flatMap(({ effects }) => effects),
      text,
    ).toEqual([]);
    expect(whole.result.leads).toEqual([]);
  });
});

test("changing any token is never quiet", async () => {
  const change = (text, { at, token }) => {
    const tokens = [...text.matchAll(/[^\s;]+/g)];
    const { 0: old, index } = tokens[at % tokens.length];
    return text.slice(0, index) + token + text.slice(index + old.length);
  };
  const more = { at: fc.nat(500), token: fc.constantFrom("other", "8", "-", '"some text"', "(", ".", "<", "") };
  await forEachChange(withMore(more), 28, change, ({ whole }, text) => {
    expect(whole.markdown, text).not.toContain("No code or setting changes");
  });
});

test("a change's rules, applied to its own before, give its after", async () => {
  const edit = (_, { ending, statements: own, at, count, others }) =>
    sourceOf({ ending, statements: own.toSpliced(at % own.length, count, ...others.slice(1)) });
  const more = { at: fc.nat(9), count: fc.nat(2), others: statements };
  await forEachChange(withMore(more), 28, edit, ({ analysis: { change } }, text) => {
    const [{ base }] = change.edits.files;
    const splices = rewritesOf(change.edits, change.masker).flatMap((rewrite) => {
      const [rule] = rulesOf([rewrite]);
      const matches = matchesIn(ancestry(rule.before[0]).at(-1), rule);
      return applyRule(
        rule,
        matches.find(({ nodes }) => nodes[0] === rule.before[0]),
        base,
      );
    });
    const tokensOf = (code) => code.replace(/ +/g, "");
    expect(tokensOf(`${applySplices(base.lines, splices).join("\n")}\n`), base.lines.join("\n")).toBe(tokensOf(text));
  });
});
