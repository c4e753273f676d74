#pragma once

#include "models/analysis/history/deprecations.h"
#include "models/analysis/matrix/verdict.h"
#include "models/analysis/runs/mentions.h"
#include "models/analysis/runs/runsummary.h"
#include "models/domain/coverage.h"

#include <variant>

namespace runboard {

/// Jobs that one run broke, or else the workflow itself.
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
};

struct MissedSchedule
{
    Seconds usualGap{};
    Seconds silence{};
    bool wasDisabledByTheService = false;
};

struct Flake
{
    Seconds rerunTime{};
    SharedErrors errors;
};

struct Slowdown
{
    Seconds before{};
    Seconds after{};
    /// Of the first slow run.
    QString title;
};

/// Deprecations with one topic, the nearest deadline first.
struct DeprecatedTopic
{
    std::vector<Deprecation> items;
    bool isOverdue = false;
};

struct Fix
{
    QString commit;
    Seconds brokenFor{};
    bool tookARetry = false;
};

struct CoverageDrop
{
    Percent before;
    Percent after;
    Percent latest;
    QString title;
    CoverageSource source{};
};

/// Something that a maintainer should know.
struct Finding
{
    /// In the order of `facts`.
    enum class Kind : quint8 { Broken, DidNotRun, Flaky, Slower, Deprecated, Fixed, Coverage };

    std::variant<Breakage, MissedSchedule, Flake, Slowdown, DeprecatedTopic, Fix, CoverageDrop> facts;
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
    /// Failed runs, flakes, slower passes or jobs affected.
    int count = 0;
    /// When it broke, slowed or was fixed.
    Time when;
    /// A deprecation whose date has passed or is near.
    bool urgent = false;
    bool muted = false;
    /// The run or job that shows it.
    std::optional<Link> evidence;
    std::optional<JobMention> citedJob;

    Kind kind() const { return Kind(facts.index()); }
    /// Names the jobs, and makes the first the evidence.
    void cite(std::span<const JobMention> cited);
};

/// The name in reports, which never changes.
QString findingKindKey(Finding::Kind kind);

} // namespace runboard
