<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" tests="7" failures="7">
  <testsuite name="Root Suite" tests="0" failures="0">
  </testsuite>
  <testsuite name="cart" tests="5" file="/ci/shop/test/shop.test.js" failures="5">
    <testcase name="cart adds up" classname="adds up">
      <failure message="Expected values to be strictly equal:

3 !== 2
" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

3 !== 2

    at Context.<anonymous> (test/shop.test.js:6:12)

      + expected - actual

      -3
      +2
      ]]></failure>
    </testcase>
    <testcase name="cart keeps &quot;a&quot; &lt; b &amp; c" classname="keeps &quot;a&quot; &lt; b &amp; c">
      <failure message="no &quot;b&quot; &amp; &lt;c&gt;" type="Error"><![CDATA[Error: no "b" & <c>
    at Context.<anonymous> (test/shop.test.js:9:11)]]></failure>
    </testcase>
    <testcase name="cart doubles 2" classname="doubles 2">
      <failure message="Expected values to be strictly equal:

6 !== 4
" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

6 !== 4

    at Context.<anonymous> (test/shop.test.js:13:14)

      + expected - actual

      -6
      +4
      ]]></failure>
    </testcase>
    <testcase name="cart ends in time" classname="ends in time">
      <failure message="Timeout of 50ms exceeded. For async tests and hooks, ensure &quot;done()&quot; is called; if returning a Promise, ensure it resolves. (/ci/shop/test/shop.test.js)" type="Error"><![CDATA[Error: Timeout of 50ms exceeded. For async tests and hooks, ensure "done()" is called; if returning a Promise, ensure it resolves. (/ci/shop/test/shop.test.js)]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="basket" tests="2" file="/ci/shop/test/shop.test.js" failures="2">
    <testcase name="basket adds up" classname="adds up">
      <failure message="Expected values to be strictly equal:

15 !== 10
" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

15 !== 10

    at Context.<anonymous> (test/shop.test.js:19:12)

      + expected - actual

      -15
      +10
      ]]></failure>
    </testcase>
    <testcase name="basket 合計" classname="合計">
      <failure message="Expected values to be strictly equal:

18 !== 12
" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

18 !== 12

    at Context.<anonymous> (test/shop.test.js:22:12)

      + expected - actual

      -18
      +12
      ]]></failure>
    </testcase>
  </testsuite>
</testsuites>
