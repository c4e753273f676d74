#pragma once

#include "models/domain/project.h"
#include "models/domain/run.h"
#include "models/store/database.h"

#include <QHash>

#include <span>

namespace runboard {

class Service;

struct RunQuery
{
    enum class Subset {
        All,
        /// Live, or with jobs or annotations due.
        Unfinished,
        LatestOfEachWorkflow,
    };

    Subset subset = Subset::All;
    std::optional<Time> since;
    std::optional<qint64> number;
    std::optional<RunId> id;
};

/// Reads one project's runs, and has its service interpret the stored words.
class RunReader
{
public:
    enum class Depth {
        /// Jobs and their annotations: enough for every figure.
        Jobs,
        /// Also steps, job addresses and artifacts.
        Everything,
    };

    RunReader(Database &database, const Project &project);

    /// Newest first, without jobs.
    [[nodiscard]] Result<std::vector<Run>> runs(const RunQuery &query);
    [[nodiscard]] Done loadJobs(std::span<Run> runs, Depth depth);

private:
    Status statusOf(const QString &raw) const;

    Database &m_database;
    ProjectId m_project;
    const Service *m_service;
    QHash<qint64, QString> m_texts;
    /// Most jobs have the very same annotations, and share one list.
    QHash<QByteArray, QList<Annotation>> m_annotationLists;
};

} // namespace runboard
