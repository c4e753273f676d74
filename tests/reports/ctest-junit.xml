<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Linux-unknown"
	tests="6"
	failures="2"
	disabled="1"
	skipped="2"
	hostname="builder"
	time="1"
	timestamp="2026-12-29T22:20:43"
	>
	<testcase name="adds" classname="adds" time="0.207831" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="carries" classname="carries" time="0.0052109" status="fail">
		<failure message=""/>
		<system-out>expected 11, got 10
</system-out>
	</testcase>
	<testcase name="hangs" classname="hangs" time="1.00627" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="missing" classname="missing" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: no-such-program</system-out>
	</testcase>
	<testcase name="disabled" classname="disabled" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
	<testcase name="skips" classname="skips" time="0.00312676" status="notrun">
		<skipped message="SKIP_RETURN_CODE=77"/>
		<system-out></system-out>
	</testcase>
</testsuite>
