#pragma once

#include "models/domain/project.h"
#include "models/domain/run.h"
#include "models/store/database.h"

#include <QHash>

#include <set>
#include <span>

namespace runboard {

class Service;
class TextReader;

struct RunQuery
{
    enum class Subset {
        All,
        /// Live, or with jobs or annotations due.
        Unfinished,
        LatestOfEachWorkflow,
        Live,
    };

    Subset subset = Subset::All;
    std::optional<Time> since;
    std::optional<qint64> number;
    std::optional<RunId> id;
    std::optional<QString> workflowId;
    std::optional<QString> branch;
    std::optional<qint64> revisedAfter;
    /// For what SQL cannot tell. Only the runs that it accepts count towards the limit.
    std::function<bool(const Run &)> accepts;
    size_t limit = SIZE_MAX;
};

/// A job that did not pass, or a run that did not and whose jobs are not stored.
struct PastTrouble
{
    QString event;
    Trigger trigger = Trigger::Other;
    /// Empty for such a run.
    QString job;
};

/// Reads one project's runs, and has its service interpret the stored words.
class RunReader
{
public:
    enum class Depth {
        /// Jobs and their annotations: enough for every figure.
        Jobs,
        /// Also steps, runners' names, job addresses and artifacts.
        Everything,
    };

    RunReader(Database &database, const Project &project);

    /// Newest first, without jobs.
    [[nodiscard]] Result<std::vector<Run>> runs(const RunQuery &query);
    [[nodiscard]] Done loadJobs(std::span<Run> runs, Depth depth);
    /// Each once, of one workflow's runs on a branch that were created before a time and did not pass.
    [[nodiscard]] Result<std::vector<PastTrouble>> troubleBefore(Time time, const QString &workflowId,
                                                                 const QString &branch);
    [[nodiscard]] Result<std::set<Trigger>> triggers();
    [[nodiscard]] Result<qint64> count();
    /// Rises whenever anything stored about any run changes.
    [[nodiscard]] Result<qint64> revision();
    void forgetTexts();

private:
    Status statusOf(const QString &raw) const;
    const Status &statusOf(qint64 text, TextReader &textOf);

    Database &m_database;
    ProjectId m_project;
    const Service *m_service;
    QHash<qint64, QString> m_texts;
    QHash<qint64, Status> m_statuses;
    /// Most jobs have the very same annotations, and share one list.
    QHash<QByteArray, QList<Annotation>> m_annotationLists;
};

} // namespace runboard
