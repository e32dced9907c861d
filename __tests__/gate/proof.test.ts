// Each file in changes/ is a list of small changes, which any check of `inspect.ts` may judge.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { contextOf } from "../support/context.ts";
import { testVerdicts } from "../support/verdicts.ts";

const FOLDER = process.env.DIFFHALO_TEST_CHANGES ?? "__tests__/gate/changes";
const SURE_KINDS = ["dangling-reference", "stale-caller", "missing-implementation"];

describe.each(readdirSync(FOLDER))("%s", (name) => testVerdicts(join(FOLDER, name)));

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
