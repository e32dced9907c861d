<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="/ci/shop/test/broken.test.js" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<testsuite name="cart" disabled="0" errors="0" tests="5" failures="5" skipped="0">
		<testcase name="adds up" classname="test" failure="Expected values to be strictly equal:3 !== 2">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:3 !== 2">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

3 !== 2 {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  3 !== 2
  
      at TestContext.&lt;anonymous> (/ci/shop/test/shop.test.js:7:12) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 3,
    expected: 2,
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
		<testcase name="keeps &amp;quot;a&amp;quot; &lt; b &amp; c" classname="test" failure="no &amp;quot;b&amp;quot; &amp; &lt;c>">
			<failure type="testCodeFailure" message="no &amp;quot;b&amp;quot; &amp; &lt;c>">
Error [ERR_TEST_FAILURE]: no "b" &amp; &lt;c> {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: no "b" &amp; &lt;c>
      at TestContext.&lt;anonymous> (/ci/shop/test/shop.test.js:10:11)
}
			</failure>
		</testcase>
		<testcase name="doubles 2" classname="test" failure="Expected values to be strictly equal:6 !== 4">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:6 !== 4">
[Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

6 !== 4
] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  6 !== 4
  
      at TestContext.&lt;anonymous> (/ci/shop/test/shop.test.js:14:14) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 6,
    expected: 4,
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
		<testcase name="ends in time" classname="test" failure="test timed out after 50ms">
			<failure type="testTimeoutFailure" message="test timed out after 50ms">
[Error [ERR_TEST_FAILURE]: test timed out after 50ms] { code: 'ERR_TEST_FAILURE', failureType: 'testTimeoutFailure', cause: 'test timed out after 50ms' }
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="basket" disabled="0" errors="0" tests="2" failures="2" skipped="0">
		<testcase name="adds up" classname="test" failure="Expected values to be strictly equal:15 !== 10">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:15 !== 10">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

15 !== 10 {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  15 !== 10
  
      at TestContext.&lt;anonymous> (/ci/shop/test/shop.test.js:20:12) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 15,
    expected: 10,
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
		<testcase name="合計" classname="test" failure="Expected values to be strictly equal:18 !== 12">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:18 !== 12">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

18 !== 12 {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  18 !== 12
  
      at TestContext.&lt;anonymous> (/ci/shop/test/shop.test.js:23:12) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 18,
    expected: 12,
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
	</testsuite>
	<testcase name="stands alone" classname="test" failure="The expression evaluated to a falsy value:  assert.ok(price(0))">
		<failure type="testCodeFailure" message="The expression evaluated to a falsy value:  assert.ok(price(0))">
[Error [ERR_TEST_FAILURE]: The expression evaluated to a falsy value:

  assert.ok(price(0))
] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:
  
    assert.ok(price(0))
  
      at TestContext.&lt;anonymous> (/ci/shop/test/shop.test.js:27:10) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 0,
    expected: true,
    operator: '=='
  }
}
		</failure>
	</testcase>
	<testcase name="is planned" classname="test" failure="The expression evaluated to a falsy value:  assert.ok(false)">
		<skipped type="todo" message="true"/>
		<failure type="testCodeFailure" message="The expression evaluated to a falsy value:  assert.ok(false)">
[Error [ERR_TEST_FAILURE]: The expression evaluated to a falsy value:

  assert.ok(false)
] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:
  
    assert.ok(false)
  
      at TestContext.&lt;anonymous> (/ci/shop/test/shop.test.js:30:10) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: false,
    expected: true,
    operator: '=='
  }
}
		</failure>
	</testcase>
</testsuites>
