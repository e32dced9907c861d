// Tests a list of small changes, written as diffs. A title starts with the verdict:
// "silent", "unchecked", or "lead" or "finding" with its place and, if it matters, the start of its message.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readEdits } from "../../src/change/edit-set.ts";
import { inspect } from "../../src/checks/findings/inspect.ts";
import { isBreak } from "../../src/checks/lead.ts";
import { openChange } from "../../src/workspace/open.ts";
import { plainRequest } from "./context.ts";
import { changesIn, repositoryOfChanges } from "./diffs.ts";

export function testVerdicts(path) {
  const changes = changesIn(readFileSync(path, "utf8"));
  const repo = repositoryOfChanges(changes);

  test.concurrent.each(changes.map(({ title }, index) => [title, index]))("%s", async (title, index) => {
    const [expected] = title.split(": ");
    const verdict = await verdictOn(repo, `change-${index}^!`);
    expect(verdict.slice(0, expected.length), verdict).toBe(expected);
  });
}

/** The verdict must be the same in a change so wide that the halo parses none of these files. */
async function verdictOn(repo, range) {
  const { workspace } = await openChange(plainRequest(repo, range));
  const verdict = verdictOf(inspect(workspace, readEdits(workspace)));
  const spent = workspace.afresh();
  const unparsed = spent.meter.withoutOpening(() => readEdits(spent));
  expect(verdictOf(inspect(spent, unparsed))).toBe(verdict);
  return verdict;
}

function verdictOf({ leads, unchecked }) {
  const first = leads.find(isBreak);
  if (!first) return unchecked.length > 0 ? "unchecked" : "silent";
  return `${first.doubt ? "lead" : "finding"} ${first.file.path}:${first.line} ${first.message} ${first.doubt?.unless ?? ""}`;
}
