// A fixture of a conftest.py several folders up, seen from each end.
import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

const fixture = (parameters, value) =>
  `import pytest\n\n\n@pytest.fixture\ndef ledger(${parameters}):\n    return ${value}\n`;
const TEST = "tests/api/v1/orders/test_pay.py";
const base = {
  "tests/conftest.py": fixture("", "[10]"),
  [TEST]: "def test_pay(ledger):\n    assert ledger\n",
  "tests/audit/conftest.py": fixture("", "[]"),
  "tests/audit/test_trail.py": "def test_trail(ledger):\n    assert not ledger\n",
};

test.each([
  [
    "an edit to a test's body shows its fixture",
    {},
    { [TEST]: `${base[TEST]}    assert ledger[0]\n` },
    "tests/conftest.py",
  ],
  [
    "an edit to a fixture shows a test below one that wraps it",
    { "tests/api/conftest.py": fixture("ledger", "ledger") },
    { "tests/conftest.py": fixture("", "[0]") },
    TEST,
  ],
])("%s", async (_, more, after, path) => {
  const { result } = await contextOf({ ...base, ...more }, after);
  const linked = result.fragments.filter(({ role }) => !["changed", "related"].includes(role)).map((one) => one.path);
  expect(linked).toContain(path);
  expect(linked.filter((other) => other.includes("audit"))).toEqual([]);
});
