#pragma once

#include "models/analysis/errors/excerpt.h"
#include "models/analysis/history/occurrences.h"
#include "models/domain/projects/project.h"

#include "models/analysis/errors/rulematcher.h"
#include <map>

namespace runboard {

/// The circumstances of one failure, or those that several have in common. What differs among them is empty.
struct Circumstances
{
    /// Its id, as it may be renamed. In an `ErrorGroup` it is its name.
    QString workflow;
    QString job;
    QString branch;
    QString runner;
    Leaves axes;

    static Circumstances of(const ExplainedRun &run, const Execution &job);
    void keepWhatIsIn(const Circumstances &other);
};

/// One time that an error was seen.
struct ErrorOccurrence
{
    ProjectId project{};
    JobMention job;
    Circumstances circumstances;
    std::optional<qint64> pullRequest;
    /// The same job passed in a later attempt.
    bool wasRetried = false;
    qint64 excerpt = 0;
    JobError error;

    /// One for each of its separate errors.
    static std::vector<ErrorOccurrence> allOf(ProjectId project, const ExplainedRun &run, const Execution &job);
};

/// Over all that is stored of a project.
struct ErrorHistory
{
    int count = 0;
    Time firstSeen = Time::max();
    /// An older failure's log has not been read, or its run has not been fetched or indexed.
    bool mayBeEarlier = false;
};

/// One cause, seen many times.
struct ErrorGroup
{
    /// How many of its latest occurrences are compared for what they share.
    static constexpr int mostCompared = 200;

    /// Its latest.
    JobError example;
    /// In view. It does not list the jobs.
    Occurrences seen;
    ErrorHistory history;
    /// Counts for equal parts of the list's range.
    QList<int> spread;
    QStringList tests;
    Circumstances shared;
    /// The names of the projects that have had it, those out of view too.
    QStringList projects;
    std::optional<KnownAs> known;
};

struct ErrorChoice
{
    /// Words that must be near each other in an error or its excerpt.
    QString search;
    /// In place of the scope's period.
    bool allHistory = false;
    size_t most = SIZE_MAX;
    /// Only the error with this key, if it is not empty.
    QString key;
};

struct ErrorList
{
    /// The frequent and recent first.
    std::vector<ErrorGroup> groups;
    /// These count all that match, and not only those that are listed.
    int errorCount = 0;
    int failedJobs = 0;
    /// By their first errors.
    std::map<ErrorClass, int> jobsByClass;
    int unexplainedJobs = 0;
    int unreadLogs = 0;
    TimeRange range;
};

/// What a rule matches in all of a project's history.
struct RuleMatches
{
    struct Match
    {
        /// Its latest.
        JobError error;
        int count = 0;
        Time lastSeen;
    };

    /// The most frequent first.
    std::vector<Match> errors;
    std::optional<RuleMatcher::Fault> fault;
};

} // namespace runboard
