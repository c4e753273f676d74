#pragma once

#include "models/domain/projects/project.h"
#include "models/store/database.h"

#include <QHash>
#include <functional>
#include <span>

namespace runboard {

class Query;
class TextReader;

/// What is absent does not filter.
struct RunQuery
{
    enum class Subset {
        All,
        /// Live, or with jobs or annotations due.
        Unfinished,
        LatestOfEachWorkflow,
        LatestOfEachBranch,
        Live,
    };

    Subset subset = Subset::All;
    std::optional<TimeRange> created;
    std::optional<TimeRange> updated;
    std::optional<RunId> id;
    std::optional<QString> workflowId;
    std::optional<QString> branch;
    std::optional<QString> commit;
    /// As the service names it.
    std::optional<qint64> pullRequest;
    /// After the first, up to and including the second.
    std::optional<std::pair<qint64, qint64>> revisions;
    size_t limit = SIZE_MAX;
};

/// Sums up all of a project's runs, so that a copy of them can be checked.
struct RunCensus
{
    qint64 count = 0;
    qint64 checksum = 0;

    static constexpr auto sql = "count(*), coalesce(sum(revision % 1000003), 0)";
    bool operator==(const RunCensus &) const = default;
};

/// Reads one project's runs, with the stored words interpreted by its service's `Vocabulary`.
class RunReader
{
public:
    enum class Depth {
        /// Jobs and their annotations, and the test reports of runs in which a test failed.
        Jobs,
        /// Also all other test reports, and the runners of jobs that passed.
        Reports,
        /// Also steps, job addresses and artifacts.
        Everything,
    };

    RunReader(Database &database, const Project &project);

    /// Newest first, without jobs.
    [[nodiscard]] Result<std::vector<Run>> runs(const RunQuery &query);
    /// In the order of `ids`, without those that are not stored.
    [[nodiscard]] Result<std::vector<Run>> runsWith(std::span<const RunId> ids);
    [[nodiscard]] Done loadJobs(std::span<Run> runs, Depth depth);

    /// With `revision()` as of the same moment.
    [[nodiscard]] Result<std::pair<RunCensus, qint64>> census();
    [[nodiscard]] Result<std::optional<RunId>> runOfJob(JobId job);
    /// Absent without runs.
    [[nodiscard]] Result<std::optional<Time>> firstCreated();
    [[nodiscard]] Result<std::optional<Time>> lastCreated();
    /// Rises whenever anything stored about any run changes.
    [[nodiscard]] Result<qint64> revision();
    /// The revision that is `count` changed runs after `start`, or else the latest.
    [[nodiscard]] Result<qint64> revisionAfter(qint64 start, int count);

private:
    Run runIn(Query &row, TextReader &textOf);
    const Status &statusOf(qint64 text, TextReader &textOf);

    Database &m_database;
    ProjectId m_project;
    QUrl m_server;
    const Vocabulary &m_vocabulary;
    QHash<qint64, QString> m_texts;
    QHash<qint64, Status> m_statuses;
    /// Most jobs have the very same annotations, and share one list.
    QHash<QByteArray, QList<Annotation>> m_annotationLists;
};

} // namespace runboard
