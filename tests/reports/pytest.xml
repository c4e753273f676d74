<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="2" skipped="2" tests="7" time="0.046" timestamp="2026-12-29T22:20:39.771425" hostname="builder"><testcase classname="test.test_calc.TestSum" name="test_adds" time="0.001" /><testcase classname="test.test_calc.TestSum" name="test_carries" time="0.001"><failure message="assert (9 + 1) == 11">self = &lt;test_calc.TestSum object at 0x7f246a4a08d0&gt;

    def test_carries(self):
&gt;       assert 9 + 1 == 11
E       assert (9 + 1) == 11

test/test_calc.py:12: AssertionError</failure></testcase><testcase classname="test.test_calc" name="test_parses[a.b]" time="0.000" /><testcase classname="test.test_calc" name="test_parses[a/b]" time="0.001"><failure message="AssertionError: assert '/' not in 'a/b'&#10;  '/' is contained here:&#10;    a/b&#10;  ?  +">text = 'a/b'

    @pytest.mark.parametrize("text", ["a.b", "a/b"])
    def test_parses(text):
&gt;       assert "/" not in text
E       AssertionError: assert '/' not in 'a/b'
E         '/' is contained here:
E           a/b
E         ?  +

test/test_calc.py:16: AssertionError</failure></testcase><testcase classname="test.test_calc" name="test_saves" time="0.000"><error message="failed on setup with &quot;ConnectionError: no database&quot;">@pytest.fixture
    def database():
&gt;       raise ConnectionError("no database")
E       ConnectionError: no database

test/test_calc.py:5: ConnectionError</error></testcase><testcase classname="test.test_calc" name="test_many" time="0.000"><skipped type="pytest.skip" message="slow">/srv/calc/test/test_calc.py:21: slow</skipped></testcase><testcase classname="test.test_calc" name="test_divides_by_zero" time="0.000"><skipped type="pytest.xfail" message="" /></testcase></testsuite></testsuites>