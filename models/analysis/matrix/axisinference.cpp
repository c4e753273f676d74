#include "models/analysis/matrix/axisinference.h"

#include "models/analysis/matrix/axisvocabulary.h"
#include "models/analysis/matrix/delimitednames.h"
#include "models/analysis/matrix/jobname.h"
#include "models/analysis/matrix/shortnames.h"
#include "models/domain/base/text.h"

#include <QSet>

#include <map>

namespace runboard {
namespace {

/// GitHub leaves empty values out, so in a shorter list each value goes where the full lists have it, or its like, or
/// else to the axis that has the fewest `gaps`.
QStringList aligned(const QStringList &values, const std::vector<QStringList> &columns, const std::vector<int> &gaps)
{
    const auto width = std::ssize(columns);
    QStringList result(width);
    qsizetype next = 0;
    for (qsizetype index = 0; index < values.size(); ++index) {
        const QString &value = values[index];
        const QString kind = axisKindOf(value);
        const auto first = columns.begin() + next;
        const auto last = columns.end() - (values.size() - index - 1);
        auto column = std::find_if(first, last, [&](const QStringList &known) { return known.contains(value); });
        if (column == last && !kind.isEmpty())
            column =
                std::find_if(first, last, [&](const QStringList &known) { return axisKindOf(known.first()) == kind; });
        next = column != last
            ? column - columns.begin()
            : std::min_element(gaps.begin() + next, gaps.begin() + (last - columns.begin())) - gaps.begin();
        result[next++] = value;
    }
    return result;
}

/// Values such as "os=linux" bring their axis's name along.
Matrix withStatedAxes(Matrix matrix)
{
    for (qsizetype axis = 0; axis < matrix.axes.size(); ++axis) {
        const QString key = matrix.entries.front().values[axis].section(u'=', 0, 0);
        const auto hasKey = [&](const Matrix::Entry &entry) { return entry.values[axis].startsWith(key + u'='); };
        if (key.isEmpty() || !key.front().isLetter() || !std::ranges::all_of(matrix.entries, hasKey))
            continue;
        if (const qsizetype other = matrix.axes.indexOf(key); other >= 0 && other != axis)
            matrix.axes[other] += u'\'';
        matrix.axes[axis] = key;
        for (Matrix::Entry &entry : matrix.entries)
            entry.values[axis].remove(0, key.size() + 1);
    }
    return matrix;
}

Matrix bracketedMatrix(const QString &base, std::vector<Matrix::Entry> entries)
{
    qsizetype width = 0;
    for (const Matrix::Entry &entry : entries)
        width = std::max(width, entry.values.size());
    std::vector<QStringList> columns(static_cast<size_t>(width));
    for (const Matrix::Entry &entry : entries) {
        for (qsizetype axis = 0; entry.values.size() == width && axis < width; ++axis)
            columns[size_t(axis)].append(entry.values[axis]);
    }
    const std::vector<int> none(columns.size());
    std::vector<int> gaps = none;
    for (const Matrix::Entry &entry : entries) {
        const QStringList placed = entry.values.size() < width ? aligned(entry.values, columns, none) : QStringList();
        for (qsizetype axis = 0; axis < placed.size(); ++axis)
            gaps[size_t(axis)] += int(placed[axis].isEmpty());
    }
    for (Matrix::Entry &entry : entries) {
        if (entry.values.size() < width)
            entry.values = aligned(entry.values, columns, gaps);
    }
    return withStatedAxes({base, guessAxisNames(columns), std::move(entries)});
}

bool areSiblings(const Matrix &left, const Matrix &right)
{
    // One reusable workflow, called from several jobs. Its axes may have been guessed differently.
    if (left.axes.size() == right.axes.size() && left.name.contains(u" / ")
        && left.name.section(u" / "_s, 1) == right.name.section(u" / "_s, 1))
        return true;
    if (left.axes != right.axes)
        return false;
    QSet<QStringList> combinations;
    for (const Matrix::Entry &entry : left.entries)
        combinations.insert(entry.values);
    const auto shared = std::ranges::count_if(
        right.entries, [&](const Matrix::Entry &entry) { return combinations.contains(entry.values); });
    return shared >= 2 && size_t(shared) * 2 >= std::max(left.entries.size(), right.entries.size());
}

Matrix joinedSiblings(const std::vector<Matrix> &siblings)
{
    // Callers of one reusable workflow go by their own names.
    const QString callee = siblings.front().name.section(u" / "_s, 1);
    const bool sharesCallee = !callee.isEmpty()
        && std::ranges::all_of(siblings, [&](const Matrix &each) { return each.name.section(u" / "_s, 1) == callee; });
    QStringList names;
    for (const Matrix &sibling : siblings)
        names.append(sharesCallee ? sibling.name.section(u" / "_s, 0, 0) : sibling.name);
    const QString title = sharesCallee ? u"… / "_s + callee : listOf(names);
    if (names.first().contains(u" / "))
        names = distinguishingNames(names);
    const QString kind = guessAxisNames({names}).first();

    Matrix joined{title, siblings.front().axes};
    QString axis = kind == u"variant" || joined.axes.contains(kind) ? u"job"_s : kind;
    while (joined.axes.contains(axis))
        axis += u'\'';
    joined.axes.prepend(axis);
    for (const Matrix &sibling : siblings) {
        const QString name = names.takeFirst();
        for (Matrix::Entry entry : sibling.entries) {
            entry.values.prepend(name);
            joined.entries.push_back(std::move(entry));
        }
    }
    return joined;
}

} // namespace

std::vector<Matrix> mergeSiblings(std::vector<Matrix> matrices)
{
    std::ranges::stable_sort(matrices, std::greater(), [](const Matrix &matrix) { return matrix.entries.size(); });
    std::vector<std::vector<Matrix>> families;
    for (Matrix &matrix : matrices) {
        const auto family =
            std::ranges::find_if(families, [&](const auto &members) { return areSiblings(members.front(), matrix); });
        (family == families.end() ? families.emplace_back() : *family).push_back(std::move(matrix));
    }
    std::vector<Matrix> merged;
    merged.reserve(families.size());
    for (std::vector<Matrix> &family : families)
        merged.push_back(family.size() == 1 ? std::move(family.front()) : joinedSiblings(family));
    return merged;
}

std::vector<Matrix> inferMatrices(QStringList jobNames)
{
    jobNames.removeDuplicates();
    jobNames.removeIf(isUnexpanded);

    std::map<QString, std::vector<Matrix::Entry>> byBase;
    QStringList plain;
    for (const QString &name : std::as_const(jobNames)) {
        const JobName parsed = splitJobName(name);
        if (parsed.values.isEmpty())
            plain.append(name);
        else
            byBase[parsed.base()].push_back({name, parsed.base(), parsed.values});
    }

    std::vector<Matrix> matrices;
    matrices.reserve(byBase.size());
    for (auto &[base, entries] : byBase)
        matrices.push_back(bracketedMatrix(base, std::move(entries)));
    matrices = mergeSiblings(std::move(matrices));
    std::ranges::move(delimitedMatrices(plain), std::back_inserter(matrices));
    return matrices;
}

} // namespace runboard
