#pragma once

#include <QHash>
#include <QStringList>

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

    /// The distinct values, in natural order.
    QStringList valuesOf(qsizetype axis) const;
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
    explicit JobLayout(std::vector<Matrix> matrices);

    /// The largest first.
    const std::vector<Matrix> &matrices() const { return m_matrices; }
    std::optional<Position> find(const QString &jobName) const;

private:
    std::vector<Matrix> m_matrices;
    QHash<QString, std::pair<size_t, size_t>> m_positions;
};

} // namespace runboard
