<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="2" failures="5" skipped="1" tests="8"><testcase classname="" name="tests.test_broken"><error message="collection failure">ImportError while importing test module '/ci/shop/tests/test_broken.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/python/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
tests/test_broken.py:1: in &lt;module&gt;
    from shop import cost
E   ImportError: cannot import name 'cost' from 'shop' (/ci/shop/shop.py)</error></testcase><testcase classname="tests.test_shop" name="test_doubles"><failure message="assert 3 == 2&#10; +  where 3 = price(1)">def test_doubles():
&gt;       assert price(1) == 2
E       assert 3 == 2
E        +  where 3 = price(1)

tests/test_shop.py:5: AssertionError</failure></testcase><testcase classname="tests.test_shop.TestCart" name="test_total[a.b/c]"><failure message="AssertionError: assert 'a.b/ca.b/ca.b/c' == 'a.b/ca.b/c'&#10;  &#10;  - a.b/ca.b/c&#10;  + a.b/ca.b/ca.b/c&#10;  ?           +++++">self = &lt;test_shop.TestCart object at 0x7f0a3d2b40d0&gt;, n = 'a.b/c'

    @pytest.mark.parametrize("n", ["a.b/c", "é"])
    def test_total(self, n):
&gt;       assert price(n) == n * 2
E       AssertionError: assert 'a.b/ca.b/ca.b/c' == 'a.b/ca.b/c'
E         
E         - a.b/ca.b/c
E         + a.b/ca.b/ca.b/c
E         ?           +++++

tests/test_shop.py:10: AssertionError</failure></testcase><testcase classname="tests.test_shop.TestCart" name="test_total[\xe9]"><failure message="AssertionError: assert 'ééé' == 'éé'&#10;  &#10;  - éé&#10;  + ééé&#10;  ?   +">self = &lt;test_shop.TestCart object at 0x7f0a3d2b4650&gt;, n = 'é'

    @pytest.mark.parametrize("n", ["a.b/c", "é"])
    def test_total(self, n):
&gt;       assert price(n) == n * 2
E       AssertionError: assert 'ééé' == 'éé'
E         
E         - éé
E         + ééé
E         ?   +

tests/test_shop.py:10: AssertionError</failure></testcase><testcase classname="tests.test_shop.TestBasket" name="test_total"><failure message="ValueError: no &lt;basket&gt;">self = &lt;test_shop.TestBasket object at 0x7f0a3d999290&gt;

    def test_total(self):
&gt;       raise ValueError("no &lt;basket&gt;")
E       ValueError: no &lt;basket&gt;

tests/test_shop.py:14: ValueError</failure></testcase><testcase classname="tests.test_shop" name="test_stored"><error message="failed on setup with &quot;OSError: no database&quot;">@pytest.fixture
    def db():
&gt;       raise OSError("no database")
E       OSError: no database

tests/test_shop.py:18: OSError</error></testcase><testcase classname="tests.test_shop" name="test_größe"><failure message="assert 6 == 4&#10; +  where 6 = price(2)">def test_größe():
&gt;       assert price(2) == 4
E       assert 6 == 4
E        +  where 6 = price(2)

tests/test_shop.py:24: AssertionError</failure></testcase><testcase classname="tests.test_shop" name="test_known"><skipped type="pytest.xfail" message="" /></testcase></testsuite></testsuites>
