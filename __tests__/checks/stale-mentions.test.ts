import { expect, test } from "vitest";
import { checkOf, findingsOf } from "../support/context.ts";
import { A, KEEP } from "../support/load-user.ts";
import { testTitledLeads } from "../support/titled-leads.ts";

testTitledLeads("stale-mentions");

test.each([
  [
    "docs that name what is gone",
    { "a.ts": A, "guide.md": "# Use\nCall `loadUser`.\n", "CHANGELOG.md": "Added `loadUser`.\n" },
    { "a.ts": KEEP },
    ["stale-mention guide.md:2"],
  ],
  [
    "short config among docs, and not a dump",
    { "a.ts": A, "docs/menu.yaml": "loadUser: 1\n", "docs/dump.yaml": `loadUser:\n${"  - 1\n".repeat(1000)}` },
    { "a.ts": KEEP },
    ["stale-mention docs/menu.yaml:1"],
  ],
])("%s", async (_, before, after, expected) => {
  expect(await findingsOf(before, after)).toEqual(expected);
});

test("a setting that leaves the code, and that the change still writes in config, is not stale", async () => {
  const before = {
    "config.py": "DB_PASSWORD = None\n",
    "compose.yml": "url: none\n",
    "setup.md": "Set `DB_PASSWORD`.\n",
  };
  const code = { "config.py": "DB_URL = None\n" };
  const kinds = async (after) => (await checkOf(before, after)).result.findings.map(({ kind }) => kind);
  expect(await kinds(code)).toEqual(["stale-mention"]);
  expect(await kinds({ ...code, "compose.yml": "url: postgres://app:$DB_PASSWORD@db\n" })).toEqual([]);
});
