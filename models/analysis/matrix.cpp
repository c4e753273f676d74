#include "models/analysis/matrix.h"

#include "models/domain/text.h"

namespace runboard {

QStringList Matrix::valuesOf(qsizetype axis) const
{
    QStringList values;
    for (const Entry &entry : entries)
        values.append(entry.values.at(axis));
    values.removeDuplicates();
    std::ranges::sort(values, naturalLess);
    return values;
}

JobLayout::JobLayout(std::vector<Matrix> matrices)
    : m_matrices(std::move(matrices))
{
    std::ranges::stable_sort(m_matrices, std::greater(), [](const Matrix &matrix) { return matrix.entries.size(); });
    for (size_t matrix = 0; matrix < m_matrices.size(); ++matrix) {
        for (size_t entry = 0; entry < m_matrices[matrix].entries.size(); ++entry)
            m_positions.insert(m_matrices[matrix].entries[entry].jobName, {matrix, entry});
    }
}

std::optional<JobLayout::Position> JobLayout::find(const QString &jobName) const
{
    const auto found = m_positions.constFind(jobName);
    if (found == m_positions.cend())
        return std::nullopt;
    const Matrix &matrix = m_matrices[found->first];
    return Position{&matrix, &matrix.entries[found->second]};
}

} // namespace runboard
