#pragma once

#include "models/analysis/matrix/workflowdefinition.h"

#include <QHash>
#include <QStringList>

#include <memory>
#include <vector>

namespace runboard {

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
    /// What the axes were called before the user renamed any.
    QStringList givenAxes;

    /// The distinct values, in natural order.
    QStringList valuesOf(qsizetype axis) const;
    /// The axes on which its jobs differ.
    QStringList varyingAxes() const;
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
                       std::shared_ptr<const WorkflowDefinition> definition = {});

    /// The largest first.
    const std::vector<Matrix> &matrices() const { return m_matrices; }
    std::optional<Position> find(const QString &jobName) const;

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
    QHash<QString, std::pair<size_t, size_t>> m_positions;
};

} // namespace runboard
