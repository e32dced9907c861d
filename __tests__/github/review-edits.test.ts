import { expect, test } from "vitest";
import { editsOf, editsSince } from "../../src/pull/review/edits.ts";
import { suggestionBlock } from "../../src/pull/review/suggestion.ts";
import { Git } from "../../src/repo/git.ts";
import { diffTexts } from "../../src/repo/hunks.ts";
import { readMarkdown } from "../support/github/markdown.ts";
import { scratchDir } from "../support/repository.ts";

/** The edits between two texts of one character a line, in which a space is a blank line. */
async function editsBetween(change) {
  const [before, after] = change.split(">").map((text) => text.replace(/./g, "$&\n"));
  const [hunks] = await diffTexts(new Git(scratchDir()), [{ before, after }]);
  const snapshot = (side) => ({ files: new Map([["f", { bytes: Buffer.from(side === "base" ? before : after) }]]) });
  return editsOf({ changes: [{ path: "f", basePath: "f", status: "modified", hunks }], snapshot });
}

test.each([
  ["a rebase that moves the edit", "abc>aXc", "123abc>123aXc", []],
  ["another edit", "abcde>aXcde", "abcde>aXcdY", ["5,5"]],
  ["a removal", "abcdef>aXcdef", "abcdef>aXcdf", ["4,5"]],
  ["the same line in another place", "abcd>aXbcd", "abcd>abcXd", ["4,4"]],
  ["a second copy", "abab>aXbab", "abab>aXbaXb", ["5,5"]],
  ["one paragraph of a new file", ">abc def ghi", ">abc dXf ghi", ["5,8"]],
  ["a paragraph that a new file loses", ">ab cd ef gh", ">ab ef gh", ["1,3", "4,6"]],
  ["an edit taken back, which leaves the whole change", "abcde>aXcdY", "abcde>aXcde", undefined],
])("what is new after %s", async (_, reviewed, pushed, lines) => {
  const covered = (await editsBetween(reviewed)).map(({ fingerprint }) => fingerprint);
  expect(editsSince(covered, await editsBetween(pushed))?.map((edit) => String(edit.lines))).toEqual(lines);
});

test.each(["  return a;", "```\n@octocat <img src=x> #12\n````\n~~~", "@property\n// why\n/* a */"])(
  "the suggestion %j is one block, exactly as given",
  (text) => {
    const block = suggestionBlock(text, "old", "suggestion");
    expect(block).toMatch(/^`+suggestion\n/);
    expect(readMarkdown(block)).toEqual({ codeBlocks: [text], prose: "", html: [], links: [] });
  },
);

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

test.each([
  ["holds a mask", 'key = "[redacted]"', "old"],
  ["holds a credential", `key = "${TOKEN}"`, "old"],
  ["replaces a masked line", 'key = ""', `key = "${TOKEN}"`],
  ["holds a line that was cut short", "call(a, b…", "old"],
  ["outgrows a fence", "`".repeat(300), "old"],
  ["hides a line break", "a\r```", "old"],
  ["reorders its text", "a \u202e b", "old"],
  ["commands a bot", "a\n/approve", "old"],
  ["calls a bot", "@dependabot merge", "old"],
  ["changes nothing", "old\n", "old\r"],
])("no suggestion is made that %s", (_, text, code) => {
  expect(suggestionBlock(text, code)).toBeUndefined();
});
