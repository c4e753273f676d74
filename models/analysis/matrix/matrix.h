#pragma once

#include "models/analysis/matrix/shortnames.h"
#include "models/analysis/matrix/workflowdefinition.h"

#include <QHash>
#include <QStringList>

#include <memory>
#include <vector>

namespace runboard {

/// The names of the axes that hold a shard's number, and how many shards there are.
inline constexpr QStringView shardAxis = u"shard";
inline constexpr QStringView shardCountAxis = u"shards";

/// Jobs that differ along the same axes.
struct Matrix
{
    struct Entry
    {
        QString jobName;
        /// The job of the workflow that it is one leg of. Siblings share a matrix but not a group.
        QString group;
        /// One an axis; empty where the job has none.
        QStringList values;
    };

    QString name;
    QStringList axes;
    std::vector<Entry> entries;
    /// What the stored settings call the axes.
    QStringList givenAxes;
    /// Its name on the screen: short, and unlike those of the others in its run.
    QString title;

    /// The distinct values, in natural order.
    QStringList valuesOf(qsizetype axis) const;
    /// The value of a job, where a bare number would say too little: "shard 2".
    QString shownValue(const Entry &entry, qsizetype axis) const;
    /// The axes that tell its jobs apart.
    QStringList varyingAxes() const;
    /// The same without those that follow from the others, as a runner's label may. Only an axis that `mayGo` goes.
    QStringList tellingAxes(const std::function<bool(const QString &)> &mayGo) const;
};

/// How the jobs of a run fall into matrices. A job that is in none stands alone.
class JobLayout
{
public:
    struct Position
    {
        const Matrix *matrix = nullptr;
        const Matrix::Entry *entry = nullptr;
    };

    JobLayout() = default;
    explicit JobLayout(std::vector<Matrix> matrices, QHash<QString, DeclaredJob> declared = {},
                       std::shared_ptr<const WorkflowDefinition> definition = {}, ShortNames shortNames = {});

    /// The largest first.
    const std::vector<Matrix> &matrices() const { return m_matrices; }
    std::optional<Position> find(const QString &jobName) const;
    QString shortName(const QString &jobName) const { return m_shortNames.ofJob(jobName); }

    /// Null without a workflow file, and for a job that the file does not account for.
    const std::shared_ptr<const WorkflowDefinition> &definition() const { return m_definition; }
    const DeclaredJob *declaration(const QString &jobName) const;
    /// The job's key in the file, or else what its name suggests.
    QString groupOf(const QString &jobName) const;
    /// The axes of its heatmap, then whatever else the file says identifies it.
    Leaves valuesOf(const QString &jobName) const;
    /// Whether one group needs the other, directly or through others.
    bool waitsFor(const QString &group, const QString &other) const;

private:
    std::vector<Matrix> m_matrices;
    QHash<QString, DeclaredJob> m_declared;
    std::shared_ptr<const WorkflowDefinition> m_definition;
    ShortNames m_shortNames;
    QHash<QString, std::pair<size_t, size_t>> m_positions;
};

} // namespace runboard
