// Each file in changes/ is a list of small changes, written as diffs. A title starts with the verdict:
// "silent", "unchecked", or "lead" or "finding" with its place and, if it matters, the start of its message.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readEdits } from "../../src/change/edit-set.ts";
import { inspect } from "../../src/checks/inspect.ts";
import { isBreak } from "../../src/checks/lead.ts";
import { openChange } from "../../src/workspace/open.ts";
import { contextOf, plainRequest } from "../support/context.ts";
import { changesIn, repositoryOfChanges } from "../support/diffs.ts";

const FOLDER = process.env.DIFFHALO_TEST_CHANGES ?? "__tests__/gate/changes";
const SURE_KINDS = ["dangling-reference", "stale-caller", "missing-implementation"];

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

describe.each(readdirSync(FOLDER))("%s", (name) => {
  const changes = changesIn(readFileSync(join(FOLDER, name), "utf8"));
  const repo = repositoryOfChanges(changes);

  test.concurrent.each(changes.map(({ title }, index) => [title, index]))("%s", async (title, index) => {
    const [expected] = title.split(": ");
    const verdict = await verdictOn(repo, `change-${index}^!`);
    expect(verdict.slice(0, expected.length), verdict).toBe(expected);
  });
});

test("a suspicion that is short of proof is the first lead, says what would make it sound, and fails nothing", async () => {
  const source = (method) => `import lib\nclass A(lib.B):\n    x = 1\n${method}`;
  const { result, failures } = await contextOf(
    { "a.py": source("    def shut_down(self): pass\n"), "u.py": "from a import A\nA().shut_down()\n" },
    { "a.py": source("") },
    { "fail-on": SURE_KINDS },
  );
  expect([result.findings, failures]).toEqual([[], []]);
  expect(result.leads[0]).toMatchObject({
    kind: "possible-break",
    path: "u.py",
    line: 2,
    message:
      "may break: A.shut_down is used here, but it was removed from a.py. It is sound only if it is inherited from B",
  });
});
