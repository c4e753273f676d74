<?xml version="1.0" encoding="utf-8"?>
<test-run result="Failed" total="4">
  <test-suite type="TestFixture" fullname="Calc.SumTests" result="Failed">
    <failure><message>One or more child tests had errors</message></failure>
    <test-case name="Adds" fullname="Calc.SumTests.Adds" result="Passed" duration="0.25"/>
    <test-case name="Carries" fullname="Calc.SumTests.Carries" result="Failed" duration="0.01">
      <failure><message><![CDATA[  Expected: 11]]></message><stack-trace>at Carries()</stack-trace></failure>
    </test-case>
    <test-case name="Saves" fullname="Calc.SumTests.Saves" result="Failed" label="Error"><failure><message>no database</message></failure></test-case>
    <test-case name="Many" fullname="Calc.SumTests.Many" result="Skipped" label="Ignored"><reason><message>slow</message></reason></test-case>
  </test-suite>
</test-run>
