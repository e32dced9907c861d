<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="6" failures="7" errors="1">
	<testsuite tests="0" failures="0" name="">
	</testsuite>
	<testsuite tests="4" failures="4" name="example.com/shop">
		<testcase classname="example.com/shop" name="TestPrice">
			<failure message="Failed" type="">=== RUN   TestPrice&#xA;    shop_test.go:7: got 3, want 2&#xA;--- FAIL: TestPrice (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestTable/two_items">
			<failure message="Failed" type="">=== RUN   TestTable/two_items&#xA;    shop_test.go:13: got 6, want 4&#xA;--- FAIL: TestTable/two_items (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestTable">
			<failure message="Failed" type="">=== RUN   TestTable&#xA;--- FAIL: TestTable (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestPanics">
			<failure message="Failed" type="">=== RUN   TestPanics&#xA;--- FAIL: TestPanics (0.00s)&#xA;panic: runtime error: index out of range [3] with length 0 [recovered, repanicked]&#xA;&#xA;goroutine 6 [running]:&#xA;testing.tRunner.func1.2({0x574440, 0xdae560b00f0})&#xA;&#x9;/go/src/testing/testing.go:1974 +0x232&#xA;testing.tRunner.func1()&#xA;&#x9;/go/src/testing/testing.go:1977 +0x349&#xA;panic({0x574440?, 0xdae560b00f0?})&#xA;&#x9;/go/src/runtime/panic.go:860 +0x13a&#xA;example.com/shop.TestPanics(0xdae56188248?)&#xA;&#x9;/ci/shop/shop_test.go:18 +0x9&#xA;testing.tRunner(0xdae56188248, 0x592e60)&#xA;&#x9;/go/src/testing/testing.go:2036 +0xea&#xA;created by testing.(*T).Run in goroutine 1&#xA;&#x9;/go/src/testing/testing.go:2101 +0x4c5&#xA;</failure>
		</testcase>
	</testsuite>
	<testsuite tests="2" failures="2" name="example.com/shop/cart">
		<testcase classname="example.com/shop/cart" name="TestTotal">
			<failure message="Failed" type="">=== RUN   TestTotal&#xA;    cart_test.go:12: &#xA;        &#x9;Error Trace:&#x9;/ci/shop/cart/cart_test.go:12&#xA;        &#x9;Error:      &#x9;Not equal: &#xA;        &#x9;            &#x9;expected: 2&#xA;        &#x9;            &#x9;actual  : 3&#xA;        &#x9;Test:       &#x9;TestTotal&#xA;--- FAIL: TestTotal (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestEscapes">
			<failure message="Failed" type="">=== RUN   TestEscapes&#xA;    cart_test.go:16: starting&#xA;    cart_test.go:17: got &amp;lt;b&amp;gt;&#xA;--- FAIL: TestEscapes (0.00s)&#xA;</failure>
		</testcase>
	</testsuite>
	<testsuite tests="0" failures="0" name="example.com/shop/tax">
		<testcase classname="" name="TestMain">
			<failure message="Failed" type="">FAIL&#x9;example.com/shop/tax [build failed]&#xA;</failure>
		</testcase>
	</testsuite>
</testsuites>
