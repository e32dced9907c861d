<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="7" errors="1" failures="6">
	<testsuite name="example.com/shop" tests="4" failures="4" errors="0" id="0">
		<testcase name="TestPrice" classname="example.com/shop">
			<failure message="Failed"><![CDATA[    shop_test.go:7: got 3, want 2]]></failure>
		</testcase>
		<testcase name="TestTable" classname="example.com/shop">
			<failure message="Failed"></failure>
		</testcase>
		<testcase name="TestTable/two_items" classname="example.com/shop">
			<failure message="Failed"><![CDATA[    shop_test.go:13: got 6, want 4]]></failure>
		</testcase>
		<testcase name="TestPanics" classname="example.com/shop">
			<failure message="Failed"></failure>
		</testcase>
		<system-out><![CDATA[panic: runtime error: index out of range [3] with length 0 [recovered, repanicked]

goroutine 6 [running]:
testing.tRunner.func1.2({0x574440, 0x47889102108})
	/go/src/testing/testing.go:1974 +0x232
testing.tRunner.func1()
	/go/src/testing/testing.go:1977 +0x349
panic({0x574440?, 0x47889102108?})
	/go/src/runtime/panic.go:860 +0x13a
example.com/shop.TestPanics(0x4788920a908?)
	/ci/shop/shop_test.go:18 +0x9
testing.tRunner(0x4788920a908, 0x592e60)
	/go/src/testing/testing.go:2036 +0xea
created by testing.(*T).Run in goroutine 1
	/go/src/testing/testing.go:2101 +0x4c5]]></system-out>
	</testsuite>
	<testsuite name="example.com/shop/cart" tests="2" failures="2" errors="0" id="1">
		<testcase name="TestTotal" classname="example.com/shop/cart">
			<failure message="Failed"><![CDATA[    cart_test.go:12: 
        	Error Trace:	/ci/shop/cart/cart_test.go:12
        	Error:      	Not equal: 
        	            	expected: 2
        	            	actual  : 3
        	Test:       	TestTotal]]></failure>
		</testcase>
		<testcase name="TestEscapes" classname="example.com/shop/cart">
			<failure message="Failed"><![CDATA[    cart_test.go:16: starting
    cart_test.go:17: got &lt;b&gt;]]></failure>
		</testcase>
	</testsuite>
	<testsuite name="example.com/shop/tax" tests="1" failures="0" errors="1" id="2">
		<testcase name="[build failed]" classname="example.com/shop/tax">
			<error message="Build error"><![CDATA[tax/tax_test.go:6:2: undefined: Rate]]></error>
		</testcase>
	</testsuite>
</testsuites>
