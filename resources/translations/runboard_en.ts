<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- The singular of each text that has a count. "./dev lint" names those that are missing. -->
<TS version="2.1" language="en">
<context>
<name>Runboard</name>
<message numerus="yes">
    <source>%1 are red</source>
    <translation><numerusform>%1 is red</numerusform><numerusform>%1 are red</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 has %Ln jobs fewer than the run before</source>
    <translation><numerusform>%1 has %Ln job fewer than the run before</numerusform><numerusform>%1 has %Ln jobs fewer than the run before</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 has had %n commits since it was tested</source>
    <translation><numerusform>%1 has had %n commit since it was tested</numerusform><numerusform>%1 has had %n commits since it was tested</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 keep failing, and are not judged: such runs do not test the branch.</source>
    <translation><numerusform>%1 keeps failing, and is not judged: such runs do not test the branch.</numerusform><numerusform>%1 keep failing, and are not judged: such runs do not test the branch.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 of %Ln results failed.</source>
    <translation><numerusform>%1 of %Ln result failed.</numerusform><numerusform>%1 of %Ln results failed.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 of %Ln runs</source>
    <translation><numerusform>%1 of %Ln run</numerusform><numerusform>%1 of %Ln runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 of %Ln watched runs</source>
    <translation><numerusform>%1 of %Ln watched run</numerusform><numerusform>%1 of %Ln watched runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 of %n jobs failed</source>
    <translation><numerusform>%1 of %n job failed</numerusform><numerusform>%1 of %n jobs failed</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 of %n jobs failed.</source>
    <translation><numerusform>%1 of %n job failed.</numerusform><numerusform>%1 of %n jobs failed.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 of %n workflows</source>
    <translation><numerusform>%1 of %n workflow</numerusform><numerusform>%1 of %n workflows</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 pass again</source>
    <translation><numerusform>%1 passes again</numerusform><numerusform>%1 pass again</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 results in %Ln reports, %2 skipped.</source>
    <translation><numerusform>%1 results in %Ln report, %2 skipped.</numerusform><numerusform>%1 results in %Ln reports, %2 skipped.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 takes %2 less time than in the %n days before.</source>
    <translation><numerusform>%1 takes %2 less time than in the %n day before.</numerusform><numerusform>%1 takes %2 less time than in the %n days before.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 takes %2 longer than in the %n days before.</source>
    <translation><numerusform>%1 takes %2 longer than in the %n day before.</numerusform><numerusform>%1 takes %2 longer than in the %n days before.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 takes %2, over %n jobs in a row.</source>
    <translation><numerusform>%1 takes %2, over %n job in a row.</numerusform><numerusform>%1 takes %2, over %n jobs in a row.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 takes as long as in the %n days before.</source>
    <translation><numerusform>%1 takes as long as in the %n day before.</numerusform><numerusform>%1 takes as long as in the %n days before.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 turned %n runs red</source>
    <translation><numerusform>%1 turned %n run red</numerusform><numerusform>%1 turned %n runs red</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1, after %n failed runs and %2</source>
    <translation><numerusform>%1, after %n failed run and %2</numerusform><numerusform>%1, after %n failed runs and %2</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1: %2 of %n jobs done.</source>
    <translation><numerusform>%1: %2 of %n job done.</numerusform><numerusform>%1: %2 of %n jobs done.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1: %2 of %n jobs failed</source>
    <translation><numerusform>%1: %2 of %n job failed</numerusform><numerusform>%1: %2 of %n jobs failed</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1: %Ln jobs</source>
    <translation><numerusform>%1: %Ln job</numerusform><numerusform>%1: %Ln jobs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1: %Ln jobs in %2</source>
    <translation><numerusform>%1: %Ln job in %2</numerusform><numerusform>%1: %Ln jobs in %2</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1; %n others pass</source>
    <translation><numerusform>%1; %n other passes</numerusform><numerusform>%1; %n others pass</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1; the other %n pass</source>
    <translation><numerusform>%1; the other one passes</numerusform><numerusform>%1; the other %n pass</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln are flaky</source>
    <translation><numerusform>%Ln is flaky</numerusform><numerusform>%Ln are flaky</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln are new.</source>
    <translation><numerusform>%Ln is new.</numerusform><numerusform>%Ln are new.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln are passes of jobs that left no report.</source>
    <translation><numerusform>%Ln is the pass of a job that left no report.</numerusform><numerusform>%Ln are passes of jobs that left no report.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln causes</source>
    <translation><numerusform>%Ln cause</numerusform><numerusform>%Ln causes</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln errors match.</source>
    <translation><numerusform>%Ln error matches.</numerusform><numerusform>%Ln errors match.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln failed jobs had %1.</source>
    <translation><numerusform>%Ln failed job had %1.</numerusform><numerusform>%Ln failed jobs had %1.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln failed jobs since %1</source>
    <translation><numerusform>%Ln failed job since %1</numerusform><numerusform>%Ln failed jobs since %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln files</source>
    <translation><numerusform>%Ln file</numerusform><numerusform>%Ln files</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln jobs</source>
    <translation><numerusform>%Ln job</numerusform><numerusform>%Ln jobs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln jobs failed.</source>
    <translation><numerusform>%Ln job failed.</numerusform><numerusform>%Ln jobs failed.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln jobs in %1</source>
    <translation><numerusform>%Ln job in %1</numerusform><numerusform>%Ln jobs in %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln jobs were stopped, and %1 of runner time lost.</source>
    <translation><numerusform>%Ln job was stopped, and %1 of runner time lost.</numerusform><numerusform>%Ln jobs were stopped, and %1 of runner time lost.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln other runs are stored. An earlier --since, or fewer filters, will show more.</source>
    <translation><numerusform>%Ln other run is stored. An earlier --since, or fewer filters, will show more.</numerusform><numerusform>%Ln other runs are stored. An earlier --since, or fewer filters, will show more.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln passed on a retry.</source>
    <translation><numerusform>%Ln passed on a retry.</numerusform><numerusform>%Ln passed on a retry.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln passes on a retry</source>
    <translation><numerusform>%Ln pass on a retry</numerusform><numerusform>%Ln passes on a retry</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln red runs</source>
    <translation><numerusform>%Ln red run</numerusform><numerusform>%Ln red runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln reports could not be read, as in %1</source>
    <translation><numerusform>%Ln report could not be read, as in %1</numerusform><numerusform>%Ln reports could not be read, as in %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln runner-minutes</source>
    <translation><numerusform>%Ln runner-minute</numerusform><numerusform>%Ln runner-minutes</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln runs</source>
    <translation><numerusform>%Ln run</numerusform><numerusform>%Ln runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln runs had jobs that passed on a re-run. The costliest: %1.</source>
    <translation><numerusform>%Ln run had jobs that passed on a re-run. The costliest: %1.</numerusform><numerusform>%Ln runs had jobs that passed on a re-run. The costliest: %1.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln runs have not been searched for reports yet.</source>
    <translation><numerusform>%Ln run has not been searched for reports yet.</numerusform><numerusform>%Ln runs have not been searched for reports yet.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln runs stored</source>
    <translation><numerusform>%Ln run stored</numerusform><numerusform>%Ln runs stored</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln runs went on after a newer commit had started on their branch.</source>
    <translation><numerusform>%Ln run went on after a newer commit had started on its branch.</numerusform><numerusform>%Ln runs went on after a newer commit had started on their branch.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln runs; the latest %1 are listed</source>
    <translation><numerusform>%Ln run; the latest %1 are listed</numerusform><numerusform>%Ln runs; the latest %1 are listed</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln tests are broken</source>
    <translation><numerusform>%Ln test is broken</numerusform><numerusform>%Ln tests are broken</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln tests are flaky.</source>
    <translation><numerusform>%Ln test is flaky.</numerusform><numerusform>%Ln tests are flaky.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln tests fail.</source>
    <translation><numerusform>%Ln test fails.</numerusform><numerusform>%Ln tests fail.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln tests failed, and none is known to be broken or flaky.</source>
    <translation><numerusform>%Ln test failed, and is not known to be broken or flaky.</numerusform><numerusform>%Ln tests failed, and none is known to be broken or flaky.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln tests have become slower.</source>
    <translation><numerusform>%Ln test has become slower.</numerusform><numerusform>%Ln tests have become slower.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln tests match.</source>
    <translation><numerusform>%Ln test matches.</numerusform><numerusform>%Ln tests match.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln things to replace.</source>
    <translation><numerusform>%Ln thing to replace.</numerusform><numerusform>%Ln things to replace.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n artifacts</source>
    <translation><numerusform>%n artifact</numerusform><numerusform>%n artifacts</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n branches</source>
    <translation><numerusform>%n branch</numerusform><numerusform>%n branches</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n checks cancelled</source>
    <translation><numerusform>%n check cancelled</numerusform><numerusform>%n checks cancelled</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n checks still to finish</source>
    <translation><numerusform>%n check still to finish</numerusform><numerusform>%n checks still to finish</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n checks wait for a person</source>
    <translation><numerusform>%n check waits for a person</numerusform><numerusform>%n checks wait for a person</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n days</source>
    <translation><numerusform>%n day</numerusform><numerusform>%n days</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n days ago</source>
    <translation><numerusform>%n day ago</numerusform><numerusform>%n days ago</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n different errors, the first: %1</source>
    <translation><numerusform>%n different error, the first: %1</numerusform><numerusform>%n different errors, the first: %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n failures are probably flakes</source>
    <translation><numerusform>%n failure is probably a flake</numerusform><numerusform>%n failures are probably flakes</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n failures inherited from %1</source>
    <translation><numerusform>%n failure inherited from %1</numerusform><numerusform>%n failures inherited from %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n jobs</source>
    <translation><numerusform>%n job</numerusform><numerusform>%n jobs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n jobs had not started.</source>
    <translation><numerusform>%n job had not started.</numerusform><numerusform>%n jobs had not started.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n jobs passed.</source>
    <translation><numerusform>%n job passed.</numerusform><numerusform>%n jobs passed.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n jobs timed out.</source>
    <translation><numerusform>%n job timed out.</numerusform><numerusform>%n jobs timed out.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n jobs were stopped after %1.</source>
    <translation><numerusform>%n job was stopped after %1.</numerusform><numerusform>%n jobs were stopped after %1.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n jobs were stopped after %1; %2 had not started.</source>
    <translation><numerusform>%n job was stopped after %1; %2 had not started.</numerusform><numerusform>%n jobs were stopped after %1; %2 had not started.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n jobs with no recent failure</source>
    <translation><numerusform>%n job with no recent failure</numerusform><numerusform>%n jobs with no recent failure</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n known flakes failed</source>
    <translation><numerusform>%n known flake failed</numerusform><numerusform>%n known flakes failed</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n more jobs</source>
    <translation><numerusform>%n more job</numerusform><numerusform>%n more jobs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n more workflows</source>
    <translation><numerusform>%n more workflow</numerusform><numerusform>%n more workflows</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n more workflows are left out.</source>
    <translation><numerusform>%n more workflow is left out.</numerusform><numerusform>%n more workflows are left out.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n new breakages</source>
    <translation><numerusform>%n new breakage</numerusform><numerusform>%n new breakages</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n new failures</source>
    <translation><numerusform>%n new failure</numerusform><numerusform>%n new failures</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n new since you last looked, %1</source>
    <translation><numerusform>%n new since you last looked, %1</numerusform><numerusform>%n new since you last looked, %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n of them say: %1</source>
    <translation><numerusform>%n of them says: %1</numerusform><numerusform>%n of them say: %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n other jobs slowed too</source>
    <translation><numerusform>%n other job slowed too</numerusform><numerusform>%n other jobs slowed too</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n others were cancelled.</source>
    <translation><numerusform>%n other was cancelled.</numerusform><numerusform>%n others were cancelled.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n records were passed over (%1)</source>
    <translation><numerusform>%n record was passed over (%1)</numerusform><numerusform>%n records were passed over (%1)</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n runs under way</source>
    <translation><numerusform>%n run under way</numerusform><numerusform>%n runs under way</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n tests fail in %1: %2, …</source>
    <translation><numerusform>%n test fails in %1: %2, …</numerusform><numerusform>%n tests fail in %1: %2, …</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n things happened</source>
    <translation><numerusform>%n thing happened</numerusform><numerusform>%n things happened</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n unconfirmed failures</source>
    <translation><numerusform>%n unconfirmed failure</numerusform><numerusform>%n unconfirmed failures</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n were skipped.</source>
    <translation><numerusform>%n was skipped.</numerusform><numerusform>%n were skipped.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n workflows passed on it.</source>
    <translation><numerusform>%n workflow passed on it.</numerusform><numerusform>%n workflows passed on it.</numerusform></translation>
</message>
<message numerus="yes">
    <source>A run can be re-run for %n days only.</source>
    <translation><numerusform>A run can be re-run for %n day only.</numerusform><numerusform>A run can be re-run for %n days only.</numerusform></translation>
</message>
<message numerus="yes">
    <source>All %n jobs passed.</source>
    <translation><numerusform>The one job passed.</numerusform><numerusform>All %n jobs passed.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Exported %Ln runs of %1 to %2.</source>
    <translation><numerusform>Exported %Ln run of %1 to %2.</numerusform><numerusform>Exported %Ln runs of %1 to %2.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Fail-fast stopped %n others.</source>
    <translation><numerusform>Fail-fast stopped %n other.</numerusform><numerusform>Fail-fast stopped %n others.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Fetching jobs and annotations: %1 of %Ln runs</source>
    <translation><numerusform>Fetching jobs and annotations: %1 of %Ln run</numerusform><numerusform>Fetching jobs and annotations: %1 of %Ln runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>Flakes turned %Ln runs red.</source>
    <translation><numerusform>Flakes turned %Ln run red.</numerusform><numerusform>Flakes turned %Ln runs red.</numerusform></translation>
</message>
<message numerus="yes">
    <source>From the artifacts %1.</source>
    <translation><numerusform>From the artifact %1.</numerusform><numerusform>From the artifacts %1.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Imported %Ln runs of %1. New or fuller: %2.</source>
    <translation><numerusform>Imported %Ln run of %1. New or fuller: %2.</numerusform><numerusform>Imported %Ln runs of %1. New or fuller: %2.</numerusform></translation>
</message>
<message numerus="yes">
    <source>In %1, %Ln jobs were stopped only after over three times their longest pass.</source>
    <translation><numerusform>In %1, %Ln job was stopped only after over three times its longest pass.</numerusform><numerusform>In %1, %Ln jobs were stopped only after over three times their longest pass.</numerusform></translation>
</message>
<message numerus="yes">
    <source>In the %Ln runs in view.</source>
    <translation><numerusform>In the %Ln run in view.</numerusform><numerusform>In the %Ln runs in view.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Indexing %1: %2 of %Ln runs</source>
    <translation><numerusform>Indexing %1: %2 of %Ln run</numerusform><numerusform>Indexing %1: %2 of %Ln runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>It fits %1 of this run's %n jobs.</source>
    <translation><numerusform>It fits %1 of this run's %n job.</numerusform><numerusform>It fits %1 of this run's %n jobs.</numerusform></translation>
</message>
<message numerus="yes">
    <source>It matches %Ln errors in the stored history.</source>
    <translation><numerusform>It matches %Ln error in the stored history.</numerusform><numerusform>It matches %Ln errors in the stored history.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Its %Ln stored runs will be deleted. What the server no longer has cannot be fetched again.</source>
    <translation><numerusform>Its %Ln stored run will be deleted. What the server no longer has cannot be fetched again.</numerusform><numerusform>Its %Ln stored runs will be deleted. What the server no longer has cannot be fetched again.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Last %n days</source>
    <translation><numerusform>Last %n day</numerusform><numerusform>Last %n days</numerusform></translation>
</message>
<message numerus="yes">
    <source>No reason is known for %Ln jobs.</source>
    <translation><numerusform>No reason is known for %Ln job.</numerusform><numerusform>No reason is known for %Ln jobs.</numerusform></translation>
</message>
<message numerus="yes">
    <source>No runs of the %n days before are stored, so there is nothing to compare with.</source>
    <translation><numerusform>No runs of the day before are stored, so there is nothing to compare with.</numerusform><numerusform>No runs of the %n days before are stored, so there is nothing to compare with.</numerusform></translation>
</message>
<message numerus="yes">
    <source>No workflow has runs to compare its speed with the %n days before.</source>
    <translation><numerusform>No workflow has runs to compare its speed with the %n day before.</numerusform><numerusform>No workflow has runs to compare its speed with the %n days before.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Only failures are known: %Ln of them.</source>
    <translation><numerusform>Only one failure is known, and no pass.</numerusform><numerusform>Only failures are known: %Ln of them.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Only inherits %n failures from %1</source>
    <translation><numerusform>Only inherits %n failure from %1</numerusform><numerusform>Only inherits %n failures from %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>Passed on a re-run %n times</source>
    <translation><numerusform>Passed on a re-run once</numerusform><numerusform>Passed on a re-run %n times</numerusform></translation>
</message>
<message numerus="yes">
    <source>Passed; %1 failed, but were allowed to.</source>
    <translation><numerusform>Passed; %1 failed, but was allowed to.</numerusform><numerusform>Passed; %1 failed, but were allowed to.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Probably inherits %n failures from %1</source>
    <translation><numerusform>Probably inherits %n failure from %1</numerusform><numerusform>Probably inherits %n failures from %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>Reading coverage: %1 of %Ln artifacts</source>
    <translation><numerusform>Reading coverage: %1 of %Ln artifact</numerusform><numerusform>Reading coverage: %1 of %Ln artifacts</numerusform></translation>
</message>
<message numerus="yes">
    <source>Reading logs: %1 of %Ln failed jobs</source>
    <translation><numerusform>Reading logs: %1 of %Ln failed job</numerusform><numerusform>Reading logs: %1 of %Ln failed jobs</numerusform></translation>
</message>
<message numerus="yes">
    <source>Reading test reports: %1 of %Ln runs</source>
    <translation><numerusform>Reading test reports: %1 of %Ln run</numerusform><numerusform>Reading test reports: %1 of %Ln runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>Red for %n days or more: %1.</source>
    <translation><numerusform>Red for %n day or more: %1.</numerusform><numerusform>Red for %n days or more: %1.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Remove %1? This deletes %Ln runs and %2, which its server may no longer have.</source>
    <translation><numerusform>Remove %1? This deletes %Ln run and %2, which its server may no longer have.</numerusform><numerusform>Remove %1? This deletes %Ln runs and %2, which its server may no longer have.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Reports have results of %Ln tests.</source>
    <translation><numerusform>Reports have results of %Ln test.</numerusform><numerusform>Reports have results of %Ln tests.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Since %1 (%n runs)</source>
    <translation><numerusform>Since %1 (%n run)</numerusform><numerusform>Since %1 (%n runs)</numerusform></translation>
</message>
<message numerus="yes">
    <source>That is %Ln failures.</source>
    <translation><numerusform>That is %Ln failure.</numerusform><numerusform>That is %Ln failures.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The annotations of %Ln runs are missing: %1</source>
    <translation><numerusform>The annotations of %Ln run are missing: %1</numerusform><numerusform>The annotations of %Ln runs are missing: %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>The annotations of %Ln runs have not all been fetched yet.</source>
    <translation><numerusform>The annotations of %Ln run have not all been fetched yet.</numerusform><numerusform>The annotations of %Ln runs have not all been fetched yet.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The artifacts %1 are past the limit of %2 MB for coverage.</source>
    <translation><numerusform>The artifact %1 is past the limit of %2 MB for coverage.</numerusform><numerusform>The artifacts %1 are past the limit of %2 MB for coverage.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The checks of %Ln pull requests have not all been fetched yet.</source>
    <translation><numerusform>The checks of %Ln pull request have not all been fetched yet.</numerusform><numerusform>The checks of %Ln pull requests have not all been fetched yet.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The jobs of %Ln runs have not been fetched yet.</source>
    <translation><numerusform>The jobs of %Ln run have not been fetched yet.</numerusform><numerusform>The jobs of %Ln runs have not been fetched yet.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The logs of %Ln failed jobs have not been read yet.</source>
    <translation><numerusform>The log of %Ln failed job has not been read yet.</numerusform><numerusform>The logs of %Ln failed jobs have not been read yet.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The patch changes %Ln values in %1.</source>
    <translation><numerusform>The patch changes %Ln value in %1.</numerusform><numerusform>The patch changes %Ln values in %1.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The same error is in %n other jobs.</source>
    <translation><numerusform>The same error is in %n other job.</numerusform><numerusform>The same error is in %n other jobs.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The server deleted %Ln runs before their jobs and annotations were all fetched.</source>
    <translation><numerusform>The server deleted %Ln run before its jobs and annotations were all fetched.</numerusform><numerusform>The server deleted %Ln runs before their jobs and annotations were all fetched.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The worst jobs over its last %n runs, from %1 on the left:</source>
    <translation><numerusform>The worst jobs over its last %n run, from %1 on the left:</numerusform><numerusform>The worst jobs over its last %n runs, from %1 on the left:</numerusform></translation>
</message>
<message numerus="yes">
    <source>Watching %n projects.</source>
    <translation><numerusform>Watching %n project.</numerusform><numerusform>Watching %n projects.</numerusform></translation>
</message>
<message numerus="yes">
    <source>clean for %Ln runs, since %1</source>
    <translation><numerusform>clean for %Ln run, since %1</numerusform><numerusform>clean for %Ln runs, since %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>in %1 of %Ln equal parts of the period</source>
    <translation><numerusform>in %1 of %Ln part of the period</numerusform><numerusform>in %1 of %Ln equal parts of the period</numerusform></translation>
</message>
<message numerus="yes">
    <source>in %Ln days</source>
    <translation><numerusform>in %Ln day</numerusform><numerusform>in %Ln days</numerusform></translation>
</message>
<message numerus="yes">
    <source>in %n configurations</source>
    <translation><numerusform>in %n configuration</numerusform><numerusform>in %n configurations</numerusform></translation>
</message>
<message numerus="yes">
    <source>of %Ln runs</source>
    <translation><numerusform>of %Ln run</numerusform><numerusform>of %Ln runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>one of %n commits: %1</source>
    <translation><numerusform>one of %n commit: %1</numerusform><numerusform>one of %n commits: %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>passed %1 of %Ln runs</source>
    <translation><numerusform>passed %1 of %Ln run</numerusform><numerusform>passed %1 of %Ln runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>seen %Ln times since %1</source>
    <translation><numerusform>seen %Ln time since %1</numerusform><numerusform>seen %Ln times since %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>seen %Ln times since %1 or earlier</source>
    <translation><numerusform>seen %Ln time since %1 or earlier</numerusform><numerusform>seen %Ln times since %1 or earlier</numerusform></translation>
</message>
<message numerus="yes">
    <source>… %Ln lines left out</source>
    <translation><numerusform>… %Ln line left out</numerusform><numerusform>… %Ln lines left out</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n failures are probably an outage</source>
    <translation><numerusform>%n failure is probably an outage</numerusform><numerusform>%n failures are probably an outage</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n failures are an outage, and not your change</source>
    <translation><numerusform>%n failure is an outage, and not your change</numerusform><numerusform>%n failures are an outage, and not your change</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n failures are probably a faulty runner's</source>
    <translation><numerusform>%n failure is probably a faulty runner's</numerusform><numerusform>%n failures are probably a faulty runner's</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n failures are a faulty runner's</source>
    <translation><numerusform>%n failure is a faulty runner's</numerusform><numerusform>%n failures are a faulty runner's</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 failed on %n branches from %2, for %3</source>
    <translation><numerusform>%1 failed on %n branch from %2, for %3</numerusform><numerusform>%1 failed on %n branches from %2, for %3</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1: it has failed on %n branches since %2, and it is not your change</source>
    <translation><numerusform>%1: it has failed on %n branch since %2, and it is not your change</numerusform><numerusform>%1: it has failed on %n branches since %2, and it is not your change</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1: it has failed on %n branches since %2, and it is probably not your change</source>
    <translation><numerusform>%1: it has failed on %n branch since %2, and it is probably not your change</numerusform><numerusform>%1: it has failed on %n branches since %2, and it is probably not your change</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 has been red for %n commits.</source>
    <translation><numerusform>%1 has been red for %n commit.</numerusform><numerusform>%1 has been red for %n commits.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 of %Ln finished runs</source>
    <translation><numerusform>%1 of %Ln finished run</numerusform><numerusform>%1 of %Ln finished runs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%1 of %Ln finished runs passed</source>
    <translation><numerusform>%1 of %Ln finished run passed</numerusform><numerusform>%1 of %Ln finished runs passed</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln annotations, %1 distinct</source>
    <translation><numerusform>%Ln annotation, %1 distinct</numerusform><numerusform>%Ln annotations, %1 distinct</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln deployments</source>
    <translation><numerusform>%Ln deployment</numerusform><numerusform>%Ln deployments</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln failed jobs</source>
    <translation><numerusform>%Ln failed job</numerusform><numerusform>%Ln failed jobs</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln more need attention</source>
    <translation><numerusform>%Ln more needs attention</numerusform><numerusform>%Ln more need attention</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln others</source>
    <translation><numerusform>%Ln other</numerusform><numerusform>%Ln others</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln problems need attention</source>
    <translation><numerusform>%Ln problem needs attention</numerusform><numerusform>%Ln problems need attention</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n breakages from before %1</source>
    <translation><numerusform>%n breakage from before %1</numerusform><numerusform>%n breakages from before %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n breakages since %1</source>
    <translation><numerusform>%n breakage since %1</numerusform><numerusform>%n breakages since %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n changes would have saved time in this period.</source>
    <translation><numerusform>%n change would have saved time in this period.</numerusform><numerusform>%n changes would have saved time in this period.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n more errors are left out.</source>
    <translation><numerusform>%n more error is left out.</numerusform><numerusform>%n more errors are left out.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n older breakages</source>
    <translation><numerusform>%n older breakage</numerusform><numerusform>%n older breakages</numerusform></translation>
</message>
<message numerus="yes">
    <source>%n others</source>
    <translation><numerusform>%n other</numerusform><numerusform>%n others</numerusform></translation>
</message>
<message numerus="yes">
    <source>Fix or pause %n scheduled jobs of %1</source>
    <translation><numerusform>Fix or pause %n scheduled job of %1</numerusform><numerusform>Fix or pause %n scheduled jobs of %1</numerusform></translation>
</message>
<message numerus="yes">
    <source>For %Ln jobs the cause is inferred from the others of their run.</source>
    <translation><numerusform>For %Ln job the cause is inferred from the others of its run.</numerusform><numerusform>For %Ln jobs the cause is inferred from the others of their run.</numerusform></translation>
</message>
<message numerus="yes">
    <source>Seen %Ln times, from %1 to %2.</source>
    <translation><numerusform>Seen once, from %1 to %2.</numerusform><numerusform>Seen %Ln times, from %1 to %2.</numerusform></translation>
</message>
<message numerus="yes">
    <source>The durations of its latest %n passes</source>
    <translation><numerusform>The duration of its latest pass</numerusform><numerusform>The durations of its latest %n passes</numerusform></translation>
</message>
<message numerus="yes">
    <source>This is run %1, the most typical of %Ln runs.</source>
    <translation><numerusform>This is run %1, the most typical of %Ln run.</numerusform><numerusform>This is run %1, the most typical of %Ln runs.</numerusform></translation>
</message>
<message numerus="yes">
    <source>%Ln more lines are left out. Ask for less, with search, lines or since.</source>
    <translation><numerusform>%Ln more line is left out. Ask for less, with search, lines or since.</numerusform><numerusform>%Ln more lines are left out. Ask for less, with search, lines or since.</numerusform></translation>
</message>
</context>
</TS>
