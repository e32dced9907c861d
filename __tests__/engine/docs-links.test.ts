import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

const price = (rate) => `def with_tax(net):\n    return net * ${rate}\n`;

test.each([
  ["api.md", "# API\n\n## `with_tax(net)`\n\nAdds 19%.\n"],
  ["api.rst", "API\n===\n\n.. function:: with_tax(net)\n\n   Adds 19%.\n"],
])("%s documents the symbol, the changelog does not, and a namesake test is found", async (path, page) => {
  const before = {
    "price.py": price(1.19),
    [path]: page,
    "CHANGELOG.md": "## `with_tax`\n\nAdded.\n",
    "tests/test_price.py": 'def test_cli(run):\n    assert run("with_tax 1") == 1.19\n',
  };
  const { fragments } = (await contextOf(before, { "price.py": price(1.21) })).result;
  expect(fragments.filter(({ reason }) => reason === "documents with_tax")).toMatchObject([
    { path, role: "doc", text: expect.stringContaining("Adds 19%") },
  ]);
  expect(fragments).toContainEqual(expect.objectContaining({ role: "test", reason: "named like a changed file" }));
});
