#pragma once

#include "models/analysis/history/deprecations.h"
#include "models/analysis/matrix/verdict.h"
#include "models/analysis/runs/mentions.h"
#include "models/analysis/runs/runsummary.h"
#include "models/domain/codehost/coverage.h"

#include "models/analysis/judge/outages.h"
#include "models/domain/projects/knownissue.h"
#include "models/domain/runs/statistics.h"
#include <variant>

namespace runboard {

/// One error, or jobs that began to fail together, or else the workflow itself.
struct Breakage
{
    /// Only what concerns these jobs.
    Verdict verdict;
    SharedErrors errors;
    /// Runs between the last good and the first bad one lack their jobs.
    bool mayBeOlder = false;
    /// The latest run, where it failed with no failed job.
    std::optional<RunSummary> ofWorkflow;
    FetchState fetchState = FetchState::Complete;
    /// How many jobs the run that shows it has.
    int jobsInRun = 0;
    /// Over all its workflows.
    int failingJobs = 0;
    /// Its jobs, or its error, often fail for a run or two.
    bool isIntermittent = false;
    bool isKnownFlake = false;
    /// If its jobs were already red for another reason, since when.
    std::optional<Time> redSince;
    /// The machine whose doing it is, while it is not confirmed.
    QString faultyRunner;
    /// It is not confirmed, and has hit other branches too.
    bool isOfAnOutage = false;
    /// How often its first job has failed in the run that shows it.
    int attempts = 1;
    /// Those that it stands for, each of which must be a known flake for it to be one. Empty if they are not all known.
    FailurePrints failures;
    /// A failure since the last pass has a log that is still to be read, and may turn out to have begun elsewhere.
    bool hasUnreadLogs = false;

    /// While it is not confirmed, it is more likely noise than news.
    bool isExcused() const { return isKnownFlake || isIntermittent || isOfAnOutage || !faultyRunner.isEmpty(); }
};

struct MissedSchedule
{
    Seconds usualGap{};
    Seconds silence{};
    bool wasDisabledByTheService = false;
};

struct FaultyRunner
{
    QString name;
    QString labels;
    /// These count runs.
    PassCount own;
    PassCount peers;
    Time since;
};

struct Flake
{
    Seconds rerunTime{};
    /// The runs in which it passed on a retry.
    int retries = 0;
};

struct Slowdown
{
    Seconds before{};
    Seconds after{};
    /// A typical pass from before, and from after.
    Link quickPass;
    Link slowPass;
    /// The step that accounts for most of the rise, if one does.
    QString step;
};

/// Deprecations with one topic, the nearest deadline first.
struct DeprecatedTopic
{
    std::vector<Deprecation> items;
    bool isOverdue = false;
};

struct Fix
{
    /// Empty if the code had not changed.
    QString commit;
    Seconds brokenFor{};
    bool tookARetry = false;
};

struct CoverageDrop
{
    Percent before;
    Percent after;
    Percent latest;
    CoverageSource source{};
};

/// How a file that a commit changed bears on a failure.
struct Lead
{
    /// The most telling first.
    enum class Kind : quint8 {
        ErrorLine,
        StackLine,
        ErrorFile,
        Manifest,
        TestFile,
        TestSubject,
        Workflow,
        StackFile,
        Namesake,
        BuildFile,
        Mention
    };

    Kind kind{};
    QString path;
    /// As the failure gives it, for the kinds that have one.
    int line = 0;
};

/// A commit that came after the last good one, up to the first bad.
struct Suspect
{
    QString commit;
    QString title;
    QString author;
    std::optional<qint64> pullRequest;
    /// Its best.
    std::optional<Lead> lead;
    bool isLikely = false;
};

/// Whether one run had what a finding is about.
enum class Showing : quint8 { Absent, Failed, Flaked, FailedOtherwise };

inline constexpr qsizetype recentResultsShown = 15;

/// A key of `Preferences::muted`, and the state whose hash it holds. With no state, the key alone counts.
struct MuteMark
{
    QString key;
    QString state;
};

/// Something that a maintainer should know.
struct Finding
{
    /// In the order of `facts`.
    enum class Kind : quint8 { Broken, Outage, DidNotRun, Runner, Flaky, Slower, Deprecated, Fixed, Coverage };

    std::variant<Breakage, Outage, MissedSchedule, FaultyRunner, Flake, Slowdown, DeprecatedTopic, Fix, CoverageDrop>
        facts;
    /// The same for as long as it is the same finding.
    QString key;
    /// Changes when the finding does, which ends a mute.
    QString state;
    QString workflow;
    QString branch;
    QStringList jobs;
    /// Commits. A breakage with no last good one began before the stored history.
    QString firstBad;
    QString lastGood;
    /// Failed runs, runs that a flake turned red, slower passes or jobs affected.
    int count = 0;
    /// When it broke, slowed, last flaked or was fixed.
    Time when;
    /// A deprecation whose date has passed or is near.
    bool urgent = false;
    bool muted = false;
    /// The run or job that shows it.
    std::optional<Link> evidence;
    std::optional<JobMention> citedJob;

    QString workflowId;
    /// One error can break several.
    QStringList otherWorkflows;
    QStringList shortJobs;
    bool confirmed = true;
    /// What it follows, where that is known.
    std::optional<JobError> error;
    QStringList tests;
    /// When the last good run was created.
    Time lastGoodAt;
    /// The best first, and else the newest. They are complete once the service has listed the commits of the range.
    std::vector<Suspect> suspects;
    bool hasAllSuspects = false;
    /// Oldest first.
    QList<Showing> recent;
    /// It is muted too if these all are: a mute of its jobs holds for the error that they turn out to have.
    std::vector<MuteMark> jobMarks;
    std::optional<KnownAs> known;

    Kind kind() const { return Kind(facts.index()); }
    /// Null unless the evidence singles one out.
    const Suspect *likelySuspect() const
    {
        return !suspects.empty() && suspects.front().isLikely ? &suspects.front() : nullptr;
    }
    /// It tells of something that has ended.
    bool isOver() const;
    /// Names the jobs, and makes the first the evidence.
    void cite(std::span<const JobMention> cited);
};

/// The name in reports, which never changes.
QString findingKindKey(Finding::Kind kind);

} // namespace runboard
