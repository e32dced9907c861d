import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { parseTestReport } from "../../src/files/test-report.ts";
import { callCli } from "../cli/call-cli.ts";
import { createRepository } from "../support/repository.ts";

const REPORT = `<?xml version="1.0"?>\r
<testsuites><testsuite name="all"><testsuite name="inner">\r
<testcase classname="cart adds up" name="cart adds up"><failure>Error: 1 &lt; 2\r\n at /ci/cart.test.ts:3:5</failure></testcase>
<testcase classname="tests.test_a" name="test_sum[1-2]"><error message="boom"/></testcase>
<testcase classname="tests.test_a" name="test_fine"><skipped/></testcase>
<testcase classname="shop" name="TestSum/empty"><failure message="Failed"><![CDATA[a_test.go:4: no]]></failure></testcase>
<testcase classname="shop.CartTest" name="totals(int)[1]"><failure message="off"/></testcase>
<testcase classname="shop" name="tests::rounds"><failure/></testcase>
</testsuite></testsuite></testsuites>`;

test("the failing tests of five runners are found in a UTF-16 report", async () => {
  const { dir } = createRepository(
    {
      "notes.txt": "a\n",
      "cart.test.ts": 'describe("cart", () => {\n  it("adds up", () => {\n    expect(1).toBe(2);\n  });\n});\n',
      "tests/test_a.py": "def test_sum(a):\n    assert a\n\ndef test_fine():\n    pass\n",
      "a_test.go": 'package shop\n\nfunc TestSum(t *testing.T) {\n\tt.Fatal("no")\n}\n',
      "CartTest.java": "class CartTest {\n  @Test\n  void totals(int n) {\n    fail();\n  }\n}\n",
      "src/lib.rs": "#[cfg(test)]\nmod tests {\n    #[test]\n    fn rounds() {\n        panic!();\n    }\n}\n",
    },
    { "notes.txt": "b\n" },
  );
  const failingTests = await parseTestReport(Buffer.from(`\ufeff${REPORT}`, "utf16le"), "r.xml");
  const { result } = await diffContext({ repo: dir, range: "HEAD^!", failingTests });
  const failing = result.fragments.filter(({ role }) => role === "test");
  expect(Object.fromEntries(failing.map(({ path, reason }) => [path, reason]))).toEqual({
    "cart.test.ts": "fails in the test report: Error: 1 < 2",
    "tests/test_a.py": "fails in the test report: boom",
    "a_test.go": "fails in the test report: no",
    "CartTest.java": "fails in the test report: off",
    "src/lib.rs": "fails in the test report",
  });
});

test.each([
  ["", "is empty"],
  [REPORT.slice(0, 200), "is not well-formed XML"],
  ["<coverage/>", "has no <testsuites>"],
])("a bad report is refused with its cause (%#)", async (text, cause) => {
  await expect(parseTestReport(Buffer.from(text), "r.xml")).rejects.toThrow(`r.xml ${cause}`);
});

// Each report was written by its runner for the project beside it, then cleared of times, paths and the runner's own frames.
const fixture = (name) => resolve("__tests__/engine/test-reports", name);
const projectOf = (name) => createRepository(readFileSync(fixture(`${name}.txt`), "utf8"), { "notes.txt": "a\n" });

async function failuresOf({ dir }, failingTests) {
  const { result } = await diffContext({ repo: dir, range: "HEAD^!", failingTests, options: { history: 0 } });
  return result.fragments
    .filter(({ role }) => role === "test")
    .map(({ path, symbol, reason }) => [symbol ?? path, reason.replace(/^fails in the test report(: )?/, "")]);
}

const KEEPS = 'keeps "a" < b & c';
const toBe = (want, got) =>
  `Error: expect(received).toBe(expected) // Object.is equality Expected: ${want} Received: ${got}`;
const GO = [
  ["TestPrice", "got 3, want 2"],
  ["TestTable", "got 6, want 4"],
  ["TestPanics", expect.stringMatching(/^panic: runtime error: index out of range/)],
  ["TestTotal", "Not equal: expected: 2 actual : 3"],
  ["TestEscapes", "got &lt;b&gt;"],
];

test.each([
  [
    "pytest",
    "pytest",
    [
      ["tests/test_broken.py", "ImportError: cannot import name 'cost' from 'shop' (/ci/shop/shop.py)"],
      ["test_doubles", "assert 3 == 2"],
      ["TestCart.test_total", "AssertionError: assert 'a.b/ca.b/ca.b/c' == 'a.b/ca.b/c'"],
      ["TestBasket.test_total", "ValueError: no <basket>"],
      ["test_stored", 'failed on setup with "OSError: no database"'],
      ["test_größe", "assert 6 == 4"],
    ],
  ],
  [
    "jest",
    "jest",
    [
      ["adds up", toBe(2, 3)],
      [KEEPS, 'Error: no "b" & <c>'],
      ["doubles ${n}", toBe(4, 6)],
      ["ends in time", 'Error: thrown: "Exceeded timeout of 50 ms for a test.'],
      ["adds up", toBe(10, 15)],
      ["合計", toBe(12, 18)],
      ["test/broken.test.js", "Cannot find module '../gone.js' from 'test/broken.test.js'"],
    ],
  ],
  [
    "vitest",
    "vitest",
    [
      ["test/broken.test.js", "Cannot find module '../gone.js' imported from '/ci/shop/test/broken.test.js'"],
      ["adds up", "expected 3 to be 2 // Object.is equality"],
      [KEEPS, 'no "b" & <c>'],
      ["doubles ${n}", "expected 6 to be 4 // Object.is equality"],
      ["ends in time", "Test timed out in 50ms."],
      ["adds up", "expected 15 to be 10 // Object.is equality"],
      ["合計", "expected 18 to be 12 // Object.is equality"],
    ],
  ],
  [
    "node",
    "node",
    [
      ["test/broken.test.js", ""],
      ["adds up", "Expected values to be strictly equal:3 !== 2"],
      [KEEPS, 'no "b" & <c>'],
      ["doubles ${n}", "Expected values to be strictly equal:6 !== 4"],
      ["ends in time", "test timed out after 50ms"],
      ["adds up", "Expected values to be strictly equal:15 !== 10"],
      ["合計", "Expected values to be strictly equal:18 !== 12"],
      ["stands alone", "The expression evaluated to a falsy value: assert.ok(price(0))"],
    ],
  ],
  [
    "mocha",
    "mocha",
    [
      ["adds up", "Expected values to be strictly equal: 3 !== 2"],
      [KEEPS, 'no "b" & <c>'],
      ["doubles ${n}", "Expected values to be strictly equal: 6 !== 4"],
      ["ends in time", expect.stringMatching(/^Timeout of 50ms exceeded/)],
      ["adds up", "Expected values to be strictly equal: 15 !== 10"],
      ["合計", "Expected values to be strictly equal: 18 !== 12"],
    ],
  ],
  ["go-junit-report", "go", [...GO, ["TestRate", "undefined: Rate"]]],
  // It names no file for the package that did not build.
  ["gotestsum", "go", GO],
  [
    "surefire",
    "surefire",
    [
      ["CartTest.addsUp", "expected: <2> but was: <3>"],
      ["CartTest.repeats", "java.lang.IllegalStateException"],
      ["CartTest.Empty.addsUp", "a &lt; b"],
    ],
  ],
])("each failing test in the report of %s is shown with its reason", async (runner, project, expected) => {
  const failingTests = await parseTestReport(readFileSync(fixture(`${runner}.xml`)), runner);
  expect(await failuresOf(projectOf(project), failingTests)).toEqual(expected);
});

test("namesakes are told apart by their trace's file, or else by their suite", async () => {
  const file = (...groups) =>
    groups.map((name) => `describe("${name}", () => {\n  it("works", () => {\n    run();\n  });\n});\n`).join("");
  const { dir } = createRepository(
    { "a.test.js": file("one", "two"), "価格.test.js": file("one") },
    { "notes.txt": "a\n" },
  );
  const failingTests = [
    { name: "works", suite: "test two", message: "timed out" },
    { name: "works", suite: "test one", message: "first", trace: "at /ci/a.test.js:3:5" },
    { name: "works", suite: "test one", message: "second", trace: "at /ci/価格.test.js:3:5" },
  ];
  const { result } = await diffContext({ repo: dir, range: "HEAD^!", failingTests });
  const reasonAt = (path, line) =>
    result.fragments.find(
      (one) => one.path === path && one.ranges.some(([first, last]) => first <= line && line <= last),
    )?.reason;
  expect([reasonAt("a.test.js", 8), reasonAt("a.test.js", 3), reasonAt("価格.test.js", 3)]).toEqual(
    ["timed out", "first", "second"].map((message) => `fails in the test report: ${message}`),
  );
});

test("a reason taken from a trace is masked, and cut between characters", async () => {
  const trace = `shop_test.go:7: gh${"p"}_${"a1B2c3D4e5F6".repeat(3)} ${"😀".repeat(100)}`;
  const [[, reason]] = await failuresOf(projectOf("go"), [{ name: "TestPrice", message: "Failed", trace }]);
  expect(reason).toMatch(/^\[redacted\] (😀)+…$/u);
});

test("the CLI shows a failing test's code and its reason", async () => {
  const args = ["diff", "HEAD^!", "--test-report", fixture("go-junit-report.xml")];
  const { status, stdout, stderr } = await callCli(args, { cwd: projectOf("go").dir });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toContain("fails in the test report: got 3, want 2\nfunc TestPrice(t *testing.T) {\n\tif got :=");
});
