#include "models/analysis/matrix/matrix.h"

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

QStringList Matrix::varyingAxes() const
{
    QStringList varying;
    for (qsizetype axis = 0; axis < axes.size(); ++axis) {
        if (std::ranges::any_of(entries,
                                [&](const Entry &entry) { return entry.values[axis] != entries.front().values[axis]; }))
            varying.append(axes[axis]);
    }
    return varying;
}

JobLayout::JobLayout(std::vector<Matrix> matrices, QHash<QString, DeclaredJob> declared,
                     std::shared_ptr<const WorkflowDefinition> definition)
    : m_matrices(std::move(matrices))
    , m_declared(std::move(declared))
    , m_definition(std::move(definition))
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

const DeclaredJob *JobLayout::declaration(const QString &jobName) const
{
    const auto found = m_declared.constFind(jobName);
    return found == m_declared.cend() ? nullptr : &*found;
}

QString JobLayout::groupOf(const QString &jobName) const
{
    if (const DeclaredJob *declared = declaration(jobName))
        return declared->group;
    const std::optional<Position> position = find(jobName);
    return position ? position->entry->group : jobName;
}

Leaves JobLayout::valuesOf(const QString &jobName) const
{
    Leaves values;
    QStringList taken;
    if (const std::optional<Position> position = find(jobName)) {
        taken = position->matrix->axes + position->matrix->givenAxes;
        for (qsizetype axis = 0; axis < position->matrix->axes.size(); ++axis)
            values.append({position->matrix->axes[axis], position->entry->values[axis]});
    }
    for (const auto &leaf : m_declared.value(jobName).allValues) {
        if (!taken.contains(leaf.first))
            values.append(leaf);
    }
    return values;
}

bool JobLayout::waitsFor(const QString &group, const QString &other) const
{
    QStringList reached{group};
    for (qsizetype index = 0; index < reached.size(); ++index) {
        if (const auto job = std::ranges::find(m_declared, reached[index], &DeclaredJob::group);
            job != m_declared.end())
            reached += job->needs;
        reached.removeDuplicates();
    }
    return reached.contains(other);
}

} // namespace runboard
