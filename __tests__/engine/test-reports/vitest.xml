<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="8" failures="8" errors="0">
    <testsuite name="test/broken.test.js" tests="1" failures="1" errors="0" skipped="0">
        <testcase classname="test/broken.test.js" name="test/broken.test.js">
            <failure message="Cannot find module &apos;../gone.js&apos; imported from &apos;/ci/shop/test/broken.test.js&apos;" type="Error">
Error: Cannot find module &apos;../gone.js&apos; imported from &apos;/ci/shop/test/broken.test.js&apos;
 ❯ test/broken.test.js:1:1

⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
Serialized Error: { code: &apos;ERR_MODULE_NOT_FOUND&apos; }
Caused by: Error: Failed to load url ../gone.js (resolved id: ../gone.js) in /ci/shop/test/broken.test.js. Does the file exist?
            </failure>
        </testcase>
    </testsuite>
    <testsuite name="test/shop.test.js" tests="7" failures="7" errors="0" skipped="0">
        <testcase classname="test/shop.test.js" name="cart &gt; adds up">
            <failure message="expected 3 to be 2 // Object.is equality" type="AssertionError">
AssertionError: expected 3 to be 2 // Object.is equality

- Expected
+ Received

- 2
+ 3

 ❯ test/shop.test.js:6:22
            </failure>
        </testcase>
        <testcase classname="test/shop.test.js" name="cart &gt; keeps &quot;a&quot; &lt; b &amp; c">
            <failure message="no &quot;b&quot; &amp; &lt;c&gt;" type="Error">
Error: no &quot;b&quot; &amp; &lt;c&gt;
 ❯ test/shop.test.js:9:11
            </failure>
        </testcase>
        <testcase classname="test/shop.test.js" name="cart &gt; doubles 2">
            <failure message="expected 6 to be 4 // Object.is equality" type="AssertionError">
AssertionError: expected 6 to be 4 // Object.is equality

- Expected
+ Received

- 4
+ 6

 ❯ test/shop.test.js:13:24
            </failure>
        </testcase>
        <testcase classname="test/shop.test.js" name="cart &gt; ends in time">
            <failure message="Test timed out in 50ms.
If this is a long-running test, pass a timeout value as the last argument or configure it globally with &quot;testTimeout&quot;." type="Error">
Error: Test timed out in 50ms.
If this is a long-running test, pass a timeout value as the last argument or configure it globally with &quot;testTimeout&quot;.
 ❯ test/shop.test.js:15:5
            </failure>
        </testcase>
        <testcase classname="test/shop.test.js" name="basket &gt; adds up">
            <failure message="expected 15 to be 10 // Object.is equality" type="AssertionError">
AssertionError: expected 15 to be 10 // Object.is equality

- Expected
+ Received

- 10
+ 15

 ❯ test/shop.test.js:19:22
            </failure>
        </testcase>
        <testcase classname="test/shop.test.js" name="basket &gt; 合計">
            <failure message="expected 18 to be 12 // Object.is equality" type="AssertionError">
AssertionError: expected 18 to be 12 // Object.is equality

- Expected
+ Received

- 12
+ 18

 ❯ test/shop.test.js:22:22
            </failure>
        </testcase>
    </testsuite>
</testsuites>
