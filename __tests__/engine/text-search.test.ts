import { expect, test } from "vitest";
import { openTree } from "../../src/workspace/open.ts";
import { importRepository } from "../support/imported.ts";

async function workspaceOf(files) {
  const { dir } = importRepository(files);
  return (await openTree({ repo: dir, rev: "HEAD" })).workspace;
}

const FILES = {
  "a.yml": "retry_limit: 3\nretry_limits: 4\ntimeout: retry_limit\n",
  "b.md": "Set `retry_limit`.\n",
  "CHANGELOG.md": "Added retry_limit.\n",
};

test("it finds whole words in any kind of file, but no line of a record", async () => {
  const { text } = await workspaceOf(FILES);
  expect(text.filesWith("retry_limit", "timeout")).toEqual(["a.yml"]);
  expect(text.linesWith("a.yml", "retry_limit").map(({ line }) => line)).toEqual([1, 3]);
  expect(text.linesWith("b.md", "retry_limit")).toEqual([{ line: 1, text: "Set `retry_limit`." }]);
  expect(text.linesWith("CHANGELOG.md", "retry_limit")).toEqual([]);
  expect(text.rarity("timeout")).toBeGreaterThan(text.rarity("retry_limit"));
});

test("a step that runs out says so, and costs the next step nothing", async () => {
  const { text, meter } = await workspaceOf(FILES);
  const search = () => [text.linesWith("a.yml", "timeout").length, text.ranOut];
  const nearlySpent = meter.spend("hints", () => {
    meter.searchable = 10;
    return search();
  });
  expect(nearlySpent).toEqual([0, true]);
  expect(meter.spend("hints", search)).toEqual([1, false]);
});
