#pragma once

#include "models/analysis/findings/branchstate.h"
#include "models/analysis/history/errorgroups.h"
#include "models/index/engine/digests.h"
#include "models/index/engine/follower.h"
#include "models/index/engine/packer.h"

namespace runboard::indexing {

// A structured binding names every field, so a field that is added to a struct cannot be left out here.
#define RUNBOARD_FIELDS(Type, ...)                                                                                     \
    template <>                                                                                                        \
    struct Fields<Type>                                                                                                \
    {                                                                                                                  \
        static auto of(auto &whole)                                                                                    \
        {                                                                                                              \
            auto &[__VA_ARGS__] = whole;                                                                               \
            return std::tie(__VA_ARGS__);                                                                              \
        }                                                                                                              \
    };

RUNBOARD_FIELDS(RunId, value)
RUNBOARD_FIELDS(Link, run, job)
RUNBOARD_FIELDS(Status, raw, outcome)
RUNBOARD_FIELDS(Annotation, level, message, title, path, line, fromLog)
RUNBOARD_FIELDS(Workflow, id, name, path, active, lapsed)
RUNBOARD_FIELDS(Percent, units)
RUNBOARD_FIELDS(CoverageCounts, files, hits, misses, partials)
RUNBOARD_FIELDS(Coverage, percent, counts)
RUNBOARD_FIELDS(CommitCoverage, source, commit, branch, ofPullRequest, title, time, coverage, legs, artifacts, runs,
                problems, ciFailed)
RUNBOARD_FIELDS(CoveragePoint, entry, expectedLegs, runsPassed)
RUNBOARD_FIELDS(RecentCoverage, points, reachesBackTo)

RUNBOARD_FIELDS(Message, annotation, kind, noise, cause, by, subjects, predicate, runtime, deadline, advice, key)
RUNBOARD_FIELDS(JobError, annotation, errorClass, test, cause, key, isSeparate, isGuess, wording, numbers, times,
                markKey)
RUNBOARD_FIELDS(StrayLine, text, key, numbers)
RUNBOARD_FIELDS(Explanation, errors, failedTests, deprecations, failures, retriedTests)
RUNBOARD_FIELDS(Circumstances, workflow, job, branch, runner, axes)
RUNBOARD_FIELDS(RunHeader, id, workflowId, workflow, number, created)
RUNBOARD_FIELDS(JobMention, run, id, name, twin, outcome, passedOnRetry, shortName)
RUNBOARD_FIELDS(ErrorOccurrence, project, job, circumstances, pullRequest, wasRetried, excerpt, error)
RUNBOARD_FIELDS(FileProblem, path, cause)
RUNBOARD_FIELDS(FileLine, path, line, text)
RUNBOARD_FIELDS(Verdict::Pattern, matrix, values, jobs)
RUNBOARD_FIELDS(Verdict, patterns, unexplained, passing, everythingFails, spared, needsMatrixName)
RUNBOARD_FIELDS(SharedErrors, first, distinct, explained, failed)
RUNBOARD_FIELDS(Stoppage, cause, jobs, inferred, neverStarted, timeLost, by, first)
RUNBOARD_FIELDS(RunSummary, outcome, unknownWord, isLatestAttempt, isOfPullRequest, hasAllJobs, jobs, done, counts,
                failed, timedOut, allowed, waiting, retried, timeLimit, verdict, errors, stoppages, missed, firstMissed)
RUNBOARD_FIELDS(RunListItem, run, outcome, duration, summary)
RUNBOARD_FIELDS(Troubles, event, jobs)
RUNBOARD_FIELDS(FailurePrint, key, wording, numbers, times)
RUNBOARD_FIELDS(RunSpread::Failure, job, when, error, prints)
RUNBOARD_FIELDS(RunSpread, run, branch, author, isWatched, failures, retries, notPassed)
RUNBOARD_FIELDS(Outage, error, failures, prints, branches, since, ended, isProbable)
RUNBOARD_FIELDS(TestFailure, name, cause, causeKeys, wasRetried, isOnlyInLog, message)
RUNBOARD_FIELDS(RunTests::Place, job, attempt, artifact)
RUNBOARD_FIELDS(RunTests::Report, place, id, list)
RUNBOARD_FIELDS(RunTests::Failures, place, id, runnerTime, turnedRed, passedLater, retryHasReport, tests)
RUNBOARD_FIELDS(RunTests, run, commit, branch, testedBranch, pullRequest, isWatched, trigger, jobs, notPassed, reports,
                failures, problems, isInView)

RUNBOARD_FIELDS(Figures, outcomes, durations, failedDurations, runnerTime, timeLost, waits)
RUNBOARD_FIELDS(RunTally, figures, watched, fetchStates, hasAllJobs, oldest, newest, unreadableFiles)
RUNBOARD_FIELDS(JobStatistics, latest, figures, passesOnRetry, failingFor)
RUNBOARD_FIELDS(JobTally, jobs)
RUNBOARD_FIELDS(Occurrences::Place, latest, times)
RUNBOARD_FIELDS(Occurrences, jobCount, runCount, firstSeen, lastSeen, byJob)
RUNBOARD_FIELDS(AnnotationGroup, key, example, exampleRun, cause, culprits, count, seen)
RUNBOARD_FIELDS(AnnotationTally, groups)
RUNBOARD_FIELDS(StoppedRun, run, title, outcome, stoppage)
RUNBOARD_FIELDS(CancellationGroup::Culprit, runs, latest, place)
RUNBOARD_FIELDS(CancellationGroup, total, runCount, culprits, runs)
RUNBOARD_FIELDS(CancellationTally, groups)
RUNBOARD_FIELDS(DeprecationTally::Sightings, example, exampleRun, deadline, deadlineRun, seen, live, watchedIn)
RUNBOARD_FIELDS(DeprecationTally::Use, subject, job)
RUNBOARD_FIELDS(DeprecationTally::LatestUses, uses, isSettled, isCurrent)
RUNBOARD_FIELDS(DeprecationTally::Presence, jobs, inLatestReports)
RUNBOARD_FIELDS(DeprecationTally, subjects, anywhere, watched)
RUNBOARD_FIELDS(FlakeTally::Flakes, latestFailure, error, annotationKey, retriedIn, streaksIn, rerunTime,
                isIntermittentError, occurrences)
RUNBOARD_FIELDS(FlakeTally, jobs)
RUNBOARD_FIELDS(Usage, runnerTime, billedMinutes, thrownAway)
RUNBOARD_FIELDS(UsageTally, usage)
RUNBOARD_FIELDS(JobCostTally::JobCost, usage, stops, passes, timeOfPasses, longestPass, timesOnPath)
RUNBOARD_FIELDS(JobCostTally, jobs, timedRuns, runsWithFlakeReruns)
RUNBOARD_FIELDS(PoolTally::Hour, jobs, queueTime, busy)
RUNBOARD_FIELDS(PoolTally, pools)
RUNBOARD_FIELDS(PassCount, passed, decided)
RUNBOARD_FIELDS(MachineTally::Failure, job, error)
RUNBOARD_FIELDS(MachineTally::Machine, days, failures)
RUNBOARD_FIELDS(MachineTally::Pool, machines, passedOn)
RUNBOARD_FIELDS(MachineTally, pools)
RUNBOARD_FIELDS(RunLoad::Stretch, job, labels, pricePeriod, from, to)
RUNBOARD_FIELDS(RunLoad::Catch, job, id, symptom, errorKey)
RUNBOARD_FIELDS(RunLoad, stretches, catches, undecided)
RUNBOARD_FIELDS(FaultyRunner, name, labels, own, peers, since)

RUNBOARD_FIELDS(DeprecationFacts, deadline, monthOnly, replacement, example, note, currentRuntime)
RUNBOARD_FIELDS(Deprecation, key, subject, example, facts, mentions, seen, places, workflows, open, wasOnWatchedBranch,
                project)
RUNBOARD_FIELDS(Breakage, verdict, errors, mayBeOlder, ofWorkflow, fetchState, jobsInRun, failingJobs, isIntermittent,
                isKnownFlake, redSince, faultyRunner, isOfAnOutage, attempts, failures, hasUnreadLogs)
RUNBOARD_FIELDS(MissedSchedule, usualGap, silence, wasDisabledByTheService)
RUNBOARD_FIELDS(Flake, rerunTime, retries)
RUNBOARD_FIELDS(Slowdown, before, after, quickPass, slowPass, step)
RUNBOARD_FIELDS(Lead, kind, path, line)
RUNBOARD_FIELDS(Suspect, commit, title, author, pullRequest, lead, isLikely)
RUNBOARD_FIELDS(MuteMark, key, state)
RUNBOARD_FIELDS(DeprecatedTopic, items, isOverdue)
RUNBOARD_FIELDS(Fix, commit, brokenFor, tookARetry)
RUNBOARD_FIELDS(CoverageDrop, before, after, latest, source)
RUNBOARD_FIELDS(KnownRule, texts, isPattern, excludesLog)
RUNBOARD_FIELDS(KnownIssue, issue, owner, note, until, rule, finding, state, since, closed, isFromTracker)
RUNBOARD_FIELDS(KnownAs, issue, standing)
RUNBOARD_FIELDS(Finding, facts, key, state, workflow, branch, jobs, firstBad, lastGood, count, when, urgent, muted,
                evidence, citedJob, workflowId, otherWorkflows, shortJobs, confirmed, error, tests, lastGoodAt,
                suspects, hasAllSuspects, recent, jobMarks, known)
RUNBOARD_FIELDS(Rhythm, last, usualGap, longGap)
RUNBOARD_FIELDS(UnreadRun, id, live)
RUNBOARD_FIELDS(SettledState, latest, isPending, hasUnreadRuns, breakages)
RUNBOARD_FIELDS(BranchState, workflow, branch, findings, hasResult, hasUnknownResult, unreadRuns, failingEvents, rhythm,
                retries, streaks, recentRuns, settled)

#undef RUNBOARD_FIELDS

template <>
struct Fields<FailureSet>
{
    static auto of(auto &set) { return set.fields(); }
};

/// Without its jobs and artifacts.
template <>
struct Fields<Run>
{
    static auto of(auto &run)
    {
        return std::tie(run.id, run.number, run.attempt, run.workflowId, run.workflow, run.title, run.event,
                        run.trigger, run.status, run.live, run.branch, run.fork, run.commit, run.pullRequest, run.actor,
                        run.created, run.started, run.updated, run.url, run.fetchState, run.inheritedBranch);
    }
};

/// Without its checks and coverage.
template <>
struct Fields<PullRequest>
{
    static auto of(auto &pull)
    {
        return std::tie(pull.number, pull.title, pull.author, pull.labels, pull.state, pull.draft, pull.branch,
                        pull.fork, pull.head, pull.baseBranch, pull.mergeCommit, pull.created, pull.updated,
                        pull.closed);
    }
};

} // namespace runboard::indexing
