#include "models/analysis/matrix/delimitednames.h"

#include "models/analysis/matrix/axisvocabulary.h"
#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

#include <QMap>

#include <map>

namespace runboard {
namespace {

/// The matrix of names split into equally many parts. Parts that all share become its name.
Matrix matrixOfParts(const QStringList &names, const std::vector<QStringList> &parts, const QStringList &partNames = {})
{
    Matrix matrix;
    for (const QString &name : names)
        matrix.entries.push_back({name});
    QStringList shared;
    std::vector<QStringList> columns;
    for (qsizetype position = 0; position < parts.front().size(); ++position) {
        QStringList column;
        for (const QStringList &row : parts)
            column.append(row[position]);
        const bool constant = column.count(column.first()) == column.size();
        if (constant && (partNames.isEmpty() || axisKindOf(column.first()).isEmpty())) {
            shared.append(column.first());
            continue;
        }
        for (qsizetype row = 0; row < column.size(); ++row)
            matrix.entries[size_t(row)].values.append(column[row]);
        columns.push_back(column);
        matrix.axes.append(partNames.value(position));
    }
    if (partNames.isEmpty())
        matrix.axes = guessAxisNames(columns);
    matrix.name = shared.join(u' ').simplified();
    if (matrix.name.isEmpty())
        matrix.name = matrix.axes.join(u" × ");
    for (Matrix::Entry &entry : matrix.entries)
        entry.group = matrix.name;
    return matrix;
}

/// Names with at least two well-known kinds of word. Their other words become a "job" in front and a "variant" behind.
std::optional<Matrix> takeByVocabulary(QStringList &names)
{
    const QString job = u"job"_s;
    const QString variant = u"variant"_s;
    QStringList axes{job};
    QStringList members;
    std::vector<QMap<QString, QStringList>> readings;
    for (const QString &name : std::as_const(names)) {
        QMap<QString, QStringList> reading;
        QStringList kinds;
        for (const QString &word : wordsOfJobName(name)) {
            const QString kind = axisKindOf(word);
            if (!kind.isEmpty() && !kinds.contains(kind))
                kinds.append(kind);
            reading[!kind.isEmpty() ? kind : kinds.isEmpty() ? job : variant].append(word);
        }
        // A sentence may mention a system and a machine too.
        const bool isSentence = reading.value(job).size() + reading.value(variant).size() > 2 * kinds.size() + 3;
        if (kinds.size() >= 2 && !isSentence) {
            axes += kinds;
            members.append(name);
            readings.push_back(reading);
        }
    }
    if (members.size() < 3)
        return std::nullopt;
    axes.removeDuplicates();
    axes.append(variant);

    std::vector<QStringList> parts;
    for (const auto &reading : readings) {
        QStringList &row = parts.emplace_back();
        for (const QString &axis : std::as_const(axes))
            row.append(reading.value(axis).join(u' '));
    }
    Matrix matrix = matrixOfParts(members, parts, axes);
    // Names that mostly lack each other's kinds of word are unlike jobs.
    qsizetype gaps = 0;
    for (const Matrix::Entry &entry : matrix.entries)
        gaps += entry.values.count(QString());
    if (matrix.varyingAxes().size() >= members.size() && gaps * 3 >= members.size() * matrix.axes.size())
        return std::nullopt;
    names.removeIf([&](const QString &name) { return members.contains(name); });
    return matrix;
}

/// Whether the jobs fill enough of their grid for it to be a matrix, and not names that merely look alike.
bool isConvincing(const Matrix &matrix, qsizetype partCount)
{
    const auto jobs = std::ssize(matrix.entries);
    double cells = 1;
    for (qsizetype axis = 0; axis < matrix.axes.size(); ++axis)
        cells *= double(matrix.valuesOf(axis).size());
    if (matrix.axes.size() == 1)
        return jobs >= 3 || (jobs == 2 && partCount >= 3);
    return jobs >= 4 && jobs * 2.5 >= cells && std::ranges::all_of(matrix.axes, [&](const QString &axis) {
               return matrix.valuesOf(matrix.axes.indexOf(axis)).size() < jobs;
           });
}

/// Names that `separator` splits into equally many parts: all of those together, or else those with the same first
/// part.
void takeByPosition(QStringList &names, const QString &separator, std::vector<Matrix> &matrices)
{
    for (const bool byFirstPart : {false, true}) {
        std::map<std::pair<qsizetype, QString>, std::pair<QStringList, std::vector<QStringList>>> buckets;
        for (const QString &name : std::as_const(names)) {
            if (const QStringList parts = splitOutsideBrackets(name.simplified(), separator); parts.size() >= 2) {
                auto &[members, rows] = buckets[{parts.size(), byFirstPart ? parts.first() : QString()}];
                members.append(name);
                rows.push_back(parts);
            }
        }
        for (const auto &[key, bucket] : buckets) {
            const QStringList &members = bucket.first;
            if (Matrix matrix = matrixOfParts(members, bucket.second); isConvincing(matrix, key.first)) {
                names.removeIf([&](const QString &name) { return members.contains(name); });
                matrices.push_back(std::move(matrix));
            }
        }
    }
}

} // namespace

std::vector<Matrix> delimitedMatrices(QStringList names)
{
    std::vector<Matrix> matrices;
    // Separators with spaces around them are deliberate, so they go before any guess from the words.
    for (const QString &separator : {u" - "_s, u" | "_s, u", "_s})
        takeByPosition(names, separator, matrices);
    if (std::optional<Matrix> matrix = takeByVocabulary(names))
        matrices.push_back(std::move(*matrix));
    for (const QString &separator : {u" / "_s, u" "_s, u"_"_s, u"/"_s, u":"_s, u"-"_s})
        takeByPosition(names, separator, matrices);
    return matrices;
}

} // namespace runboard
