<?xml version="1.0" encoding="UTF-8"?>
<testsuite version="3.0" name="shop.CartTest$Empty" tests="4" errors="2" skipped="0" failures="2">
  <testcase name="addsUp" classname="shop.CartTest">
    <failure message="expected: &lt;2&gt; but was: &lt;3&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <2> but was: <3>
	at shop.CartTest.addsUp(CartTest.java:10)
]]></failure>
  </testcase>
  <testcase name="repeats" classname="shop.CartTest">
    <error type="java.lang.IllegalStateException"><![CDATA[java.lang.IllegalStateException
	at shop.CartTest.repeats(CartTest.java:15)
]]></error>
  </testcase>
  <testcase name="repeats" classname="shop.CartTest">
    <error type="java.lang.IllegalStateException"><![CDATA[java.lang.IllegalStateException
	at shop.CartTest.repeats(CartTest.java:15)
]]></error>
  </testcase>
  <testcase name="addsUp" classname="shop.CartTest$Empty">
    <failure message="a &amp;lt; b" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: a &lt; b
	at shop.CartTest$Empty.addsUp(CartTest.java:22)
]]></failure>
  </testcase>
</testsuite>
