import { expect, test } from "vitest";
import { diffAnswer } from "../../src/engine.ts";
import { firstComment } from "../../src/pull/comment.ts";
import { patchesOf } from "../../src/render/patches.ts";
import { artifactChangesOf } from "../../src/render/sarif-fixes.ts";
import { openChange } from "../../src/workspace/open.ts";
import { applySplices } from "../../src/workspace/splice.ts";
import { requestFor } from "../support/context.ts";
import { importRepository } from "../support/imported.ts";
import { applyPatches } from "../support/patches.ts";

const SECRET = "Zq8vT3mLp0Xw7RbN2kYd";
const ODD_PATH = process.platform === "win32" ? "é 日.txt" : 'a "b"\t\\é 日.txt';
const FILES = {
  "a.xml": '<?xml version="1.0"?><a c="d"><!-- < -->\n<b/>\n</a>\n',
  "a.json": "[\n1\n]\n",
  "a.yml": "a: 1\n",
  "lf.txt": "a\nb\nc\nd\ne\n",
  "same.txt": "x\nx\nx\nx\nx\n",
  "crlf.txt": "a\r\nb\r\nc",
  "marked.txt": "\ufeffa\nb\n",
  [ODD_PATH]: "a\n",
  "secret.py": `a = 1\npassword = "${SECRET}"\nb = 2\nc = 3\n`,
  "latin.txt": Buffer.from("a\nb\nc\né\n", "latin1"),
  "wide.txt": Buffer.from("\ufeffa\n", "utf16le"),
  "cells.ipynb": JSON.stringify({ cells: [{ cell_type: "markdown", source: "a" }] }),
};
const opened = openChange({ repo: importRepository(FILES, { other: "1\n" }).dir, range: "HEAD^!" });

/** Each fix is a list of `[line, column, last line, last column, text]`. */
async function patchesFor(path, fixes) {
  const { workspace, masker } = await opened;
  const file = workspace.openRegardless(path);
  const spliceOf = ([line, column, last, end, text]) => ({
    file,
    from: { line, column },
    to: { line: last, column: end },
    text,
  });
  const leads = fixes.map((fix) => ({ cause: { file, line: 1 }, patch: fix.map(spliceOf) }));
  return [...patchesOf(leads, workspace, masker).values()];
}

/** SARIF's regions all count in the file as it was, from 1, and after any byte-order mark. */
function withSarifFixes(path, patches) {
  const changes = patches.flatMap((patch) => artifactChangesOf(patch, (named) => expect(named).toBe(path)));
  const splices = changes
    .flatMap(({ replacements }) => replacements)
    .map(({ deletedRegion: { startLine, startColumn, endLine, endColumn }, insertedContent: { text } }) => ({
      from: { line: startLine, column: startColumn - 1 },
      to: { line: endLine, column: endColumn - 1 },
      text,
    }));
  return applySplices(FILES[path].replace("\ufeff", "").split("\n"), splices).join("\n");
}
const on = (line, text) => [line, 0, line, 1, text];

test.each([
  ["adjacent lines", "lf.txt", [[on(3, "C")], [on(2, "B")], [on(5, "E")]], "a\nB\nC\nd\nE\n"],
  [
    "lines one apart that grow",
    "lf.txt",
    [[on(1, "A\nA")], [on(3, "C\nC")], [on(5, "E\nE")]],
    "A\nA\nb\nC\nC\nd\nE\nE\n",
  ],
  ["a fix that joins two others", "lf.txt", [[on(2, "B")], [on(4, "D")], [on(3, "C")]], "a\nB\nC\nD\ne\n"],
  ["several hunks", "lf.txt", [[on(1, "A\nA"), on(3, "C"), on(5, "E")]], "A\nA\nb\nC\nd\nE\n"],
  [
    "an edit that two fixes share",
    "lf.txt",
    [
      [on(1, "A"), on(3, "C")],
      [on(1, "A"), on(5, "E")],
    ],
    "A\nb\nC\nd\nE\n",
  ],
  ["two fixes that disagree", "lf.txt", [[on(2, "B")], [on(2, "X")]], "a\nB\nc\nd\ne\n"],
  ["the first and last lines deleted", "lf.txt", [[[1, 0, 2, 0, ""]], [[5, 0, 6, 0, ""]]], "b\nc\nd\n"],
  ["a line among its copies", "same.txt", [[on(2, "x\nx")]], "x\nx\nx\nx\nx\nx\n"],
  ["CRLF, and no last line end", "crlf.txt", [[on(1, "A\nA")], [on(3, "C\nD")]], "A\r\nA\r\nb\r\nC\r\nD"],
  ["a byte-order mark", "marked.txt", [[on(1, "A")]], "\ufeffA\nb\n"],
  ["an odd path", ODD_PATH, [[on(1, "A")]], "A\n"],
  ["a secret that is out of view", "secret.py", [[on(4, "d")]], FILES["secret.py"].replace("c =", "d =")],
])("git applies the patches in either order, and SARIF's fixes do the same: %s", async (_, path, fixes, expected) => {
  const patches = await patchesFor(path, fixes);
  for (const order of [patches, patches.toReversed()])
    expect(applyPatches({ [path]: FILES[path] }, order)).toEqual({ [path]: expected });
  expect(withSarifFixes(path, patches)).toBe(expected.replace("\ufeff", ""));
});

test.each([
  ["a secret in its context", "secret.py", on(3, "d")],
  ["a secret that it writes", "secret.py", on(4, `api_key = "${SECRET}"\nc`)],
  ["a new syntax error", "secret.py", on(4, "(c")],
  ["a tag that is no longer one", "a.xml", on(2, "< b/>")],
  ["a comma that JSON forbids", "a.json", on(2, "1,")],
  ["a bracket that YAML leaves open", "a.yml", on(1, "a: [1")],
  ["Latin-1", "latin.txt", on(1, "A")],
  ["UTF-16", "wide.txt", on(1, "A")],
  ["a notebook", "cells.ipynb", on(2, "A")],
])("there is no patch with %s", async (_, path, splice) => {
  expect(await patchesFor(path, [[splice]])).toEqual([]);
});

test("the Markdown and the comment show a small patch", async () => {
  const source = (name) => `def ${name}(path):\n    return open(path)\n`;
  const {
    whole: { markdown, result },
    analysis,
  } = await diffAnswer(
    requestFor({ "a.py": source("load"), "b.py": "import a\na.load(1)\n" }, { "a.py": source("read") }),
  );
  expect(markdown).toContain("renamed to read in a.py`. Suggested:\n  ```diff\n  -a.load(1)\n  +a.read(1)\n  ```");
  expect(firstComment(result, analysis)).toContain(
    "```diff\n@@ suggested: b.py:2\n import a\n-a.load(1)\n+a.read(1)\n```",
  );
});
