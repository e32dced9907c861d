<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="7" failures="7" errors="1">
  <testsuite name="cart" errors="0" failures="7" skipped="0" tests="7">
    <testcase classname="cart adds up" name="cart adds up">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 2
Received: 3
    at Object.toBe (/ci/shop/test/shop.test.js:5:22)</failure>
    </testcase>
    <testcase classname="cart keeps &quot;a&quot; &lt; b &amp; c" name="cart keeps &quot;a&quot; &lt; b &amp; c">
      <failure>Error: no &quot;b&quot; &amp; &lt;c&gt;
    at Object.&lt;anonymous&gt; (/ci/shop/test/shop.test.js:8:11)</failure>
    </testcase>
    <testcase classname="cart doubles 2" name="cart doubles 2">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 4
Received: 6
    at Object.toBe (/ci/shop/test/shop.test.js:12:24)</failure>
    </testcase>
    <testcase classname="cart ends in time" name="cart ends in time">
      <failure>Error: thrown: &quot;Exceeded timeout of 50 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at it (/ci/shop/test/shop.test.js:14:3)
    at Object.describe (/ci/shop/test/shop.test.js:3:1)</failure>
    </testcase>
    <testcase classname="basket adds up" name="basket adds up">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 10
Received: 15
    at Object.toBe (/ci/shop/test/shop.test.js:18:22)</failure>
    </testcase>
    <testcase classname="basket 合計" name="basket 合計">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 12
Received: 18
    at Object.toBe (/ci/shop/test/shop.test.js:21:22)</failure>
    </testcase>
  </testsuite>
  <testsuite name="test/broken.test.js" errors="1" failures="0" skipped="0" tests="0">
    <testcase classname="Test suite failed to run" name="test/broken.test.js">
      <error>  ● Test suite failed to run

    Cannot find module &apos;../gone.js&apos; from &apos;test/broken.test.js&apos;

    &gt; 1 | require(&quot;../gone.js&quot;);
        |                      ^
      2 |
      at Object.&lt;anonymous&gt; (test/broken.test.js:1:22)
</error>
    </testcase>
    <testcase classname="Test suite failed to run" name="test/broken.test.js">
      <failure>{&quot;code&quot;:&quot;MODULE_NOT_FOUND&quot;}</failure>
    </testcase>
  </testsuite>
</testsuites>
