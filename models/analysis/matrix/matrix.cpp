#include "models/analysis/matrix/matrix.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

#include <QSet>

namespace runboard {

namespace {

QString titleOf(const Matrix &matrix, const ShortNames &shortNames)
{
    if (matrix.name.startsWith(u"… / "))
        return matrix.name.section(u" / "_s, -1);
    if (matrix.entries.empty() || !(matrix.name.contains(u" / ") || matrix.name.contains(u" × ")))
        return matrix.name;
    QStringList bases;
    QStringList lastParts;
    for (const Matrix::Entry &entry : matrix.entries) {
        const JobName name = splitJobName(entry.jobName);
        bases.append(shortNames.ofBase(name.base()));
        lastParts.append(name.bases.last());
    }
    // The callers of one reusable workflow, whose names are all that the axes are made of.
    QString last = std::ranges::max(lastParts, {}, [&](const QString &part) { return lastParts.count(part); });
    if (matrix.name.contains(u" × ") && lastParts.size() > 2 && lastParts.count(last) * 2 > lastParts.size())
        return last;
    bases.removeDuplicates();
    lastParts.removeDuplicates();
    if (!matrix.name.contains(u" / "))
        return matrix.name;
    return bases.size() > 1 && lastParts.size() == 1 ? lastParts.first() : listOf(bases, 2);
}

} // namespace

QStringList Matrix::valuesOf(qsizetype axis) const
{
    QStringList values;
    for (const Entry &entry : entries)
        values.append(entry.values.at(axis));
    values.removeDuplicates();
    std::ranges::sort(values, naturalLess);
    return values;
}

QString Matrix::shownValue(const Entry &entry, qsizetype axis) const
{
    const QString &value = entry.values.at(axis);
    return axes.at(axis) == shardAxis && isWholeNumber(value) ? Tr::tr("shard %1").arg(value) : value;
}

QStringList Matrix::varyingAxes() const
{
    QStringList varying;
    for (qsizetype axis = 0; axis < axes.size(); ++axis) {
        if (axes[axis] != shardCountAxis && std::ranges::any_of(entries, [&](const Entry &entry) {
                return entry.values[axis] != entries.front().values[axis];
            }))
            varying.append(axes[axis]);
    }
    return varying;
}

QStringList Matrix::tellingAxes(const std::function<bool(const QString &)> &mayGo) const
{
    const auto distinctOn = [this](const QStringList &chosen) {
        QSet<QStringList> combinations;
        for (const Entry &entry : entries) {
            QStringList values;
            for (const QString &axis : chosen)
                values.append(entry.values[axes.indexOf(axis)]);
            combinations.insert(values);
        }
        return combinations.size();
    };
    QStringList kept = varyingAxes();
    const qsizetype distinct = distinctOn(kept);
    for (qsizetype index = kept.size() - 1; index >= 0 && kept.size() > 2; --index) {
        QStringList others = kept;
        if (mayGo(others.takeAt(index)) && distinctOn(others) == distinct)
            kept = others;
    }
    return kept;
}

JobLayout::JobLayout(std::vector<Matrix> matrices, QHash<QString, DeclaredJob> declared,
                     std::shared_ptr<const WorkflowDefinition> definition, ShortNames shortNames)
    : m_matrices(std::move(matrices))
    , m_declared(std::move(declared))
    , m_definition(std::move(definition))
    , m_shortNames(std::move(shortNames))
{
    std::ranges::stable_sort(m_matrices, std::greater(), [](const Matrix &matrix) { return matrix.entries.size(); });
    QHash<QString, int> titles;
    for (size_t matrix = 0; matrix < m_matrices.size(); ++matrix) {
        QString &title = m_matrices[matrix].title = titleOf(m_matrices[matrix], m_shortNames);
        if (const int uses = ++titles[title]; uses > 1)
            title = u"%1 (%2)"_s.arg(title, QString::number(uses));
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
