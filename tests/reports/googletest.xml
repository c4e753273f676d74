<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="6" failures="2" disabled="1" errors="0" time="0" timestamp="2026-12-29T22:20:43.295" name="AllTests">
  <testsuite name="Sum" tests="4" failures="1" disabled="1" skipped="1" errors="0" time="0" timestamp="2026-12-29T22:20:43.295">
    <testcase name="Adds" file="calc_test.cpp" line="2" status="run" result="completed" time="0" timestamp="2026-12-29T22:20:43.295" classname="Sum" />
    <testcase name="Carries" file="calc_test.cpp" line="3" status="run" result="completed" time="0" timestamp="2026-12-29T22:20:43.295" classname="Sum">
      <failure message="calc_test.cpp:3&#x0A;Expected equality of these values:&#x0A;  9 + 1&#x0A;    Which is: 10&#x0A;  11" type=""><![CDATA[calc_test.cpp:3
Expected equality of these values:
  9 + 1
    Which is: 10
  11]]></failure>
    </testcase>
    <testcase name="DISABLED_Many" file="calc_test.cpp" line="4" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Sum" />
    <testcase name="Skips" file="calc_test.cpp" line="5" status="run" result="skipped" time="0" timestamp="2026-12-29T22:20:43.295" classname="Sum">
      <skipped message="calc_test.cpp:5&#x0A;"><![CDATA[calc_test.cpp:5
]]></skipped>
    </testcase>
  </testsuite>
  <testsuite name="Small/Even" tests="2" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T22:20:43.295">
    <testcase name="Divides/0" value_param="2" file="calc_test.cpp" line="7" status="run" result="completed" time="0" timestamp="2026-12-29T22:20:43.295" classname="Small/Even" />
    <testcase name="Divides/1" value_param="3" file="calc_test.cpp" line="7" status="run" result="completed" time="0" timestamp="2026-12-29T22:20:43.295" classname="Small/Even">
      <failure message="calc_test.cpp:7&#x0A;Expected equality of these values:&#x0A;  GetParam() % 2&#x0A;    Which is: 1&#x0A;  0" type=""><![CDATA[calc_test.cpp:7
Expected equality of these values:
  GetParam() % 2
    Which is: 1
  0]]></failure>
    </testcase>
  </testsuite>
</testsuites>
