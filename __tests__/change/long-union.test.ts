import { expect, test } from "vitest";
import { meaningfulEdits } from "../../src/change/meaning.ts";
import { diffTrees } from "../../src/change/tree-diff.ts";
import { makeTree } from "../../src/syntax/tree.ts";
import { SourceFile } from "../../src/workspace/source-file.ts";

test("the deepest member of a union is read once, however many others are edited", () => {
  const span = { source: "", start: 0, end: 0, line: 1, lastLine: 1 };
  const leaf = (text) => makeTree(span, "literal_type", text);
  const union = (first, edited) => {
    const members = Array.from({ length: 100 }, (_, at) => leaf(at % 10 === 5 ? `${edited}${at}` : `kept${at}`));
    const chain = members.reduce((left, right) => makeTree(span, "union_type", [left, right]), first);
    return makeTree(span, "file", [chain], "block");
  };
  const deepest = leaf("first");
  const edits = diffTrees({ before: union(deepest, "old"), after: union(leaf("first"), "new") });
  let reads = 0;
  Object.defineProperty(deepest, "text", { get: () => (++reads ? "first" : "") });
  const file = new SourceFile("a.ts", "head", []);
  expect(meaningfulEdits(edits, file, file)).toHaveLength(10);
  expect(reads).toBe(1);
});
