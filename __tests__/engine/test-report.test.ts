import { expect, test } from "@jest/globals";
import { diffContext } from "../../src/engine.ts";
import { parseTestReport } from "../../src/signals/test-report.ts";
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
    "a_test.go": "fails in the test report",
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
