#include "models/analysis/matrix/joblayouts.h"

#include "models/analysis/matrix/axisinference.h"
#include "models/analysis/matrix/axisvocabulary.h"
#include "models/analysis/matrix/delimitednames.h"
#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

#include <QRegularExpression>

#include <map>

namespace runboard {
namespace {

using Declarations = QHash<QString, DeclaredJob>;

/// Where one value such as "linux_gcc-13_debug" is all that the matrix shows, the real axes are inside it.
Matrix withHiddenAxes(Matrix matrix)
{
    const QStringList varying = matrix.varyingAxes();
    if (varying.size() != 1)
        return matrix;
    const qsizetype axis = matrix.axes.indexOf(varying.first());
    const JobLayout inner(delimitedMatrices(matrix.valuesOf(axis)));
    if (inner.matrices().empty())
        return matrix;
    const Matrix &finer = inner.matrices().front();
    if (finer.varyingAxes().size() < 2 || finer.entries.size() * 4 < matrix.entries.size() * 3)
        return matrix;

    for (Matrix::Entry &entry : matrix.entries) {
        const auto position = inner.find(entry.values[axis]);
        QStringList whole(finer.axes.size());
        whole.first() = entry.values[axis];
        entry.values = position && position->matrix == &finer ? position->entry->values : whole;
    }
    matrix.axes = finer.axes;
    return matrix;
}

Matrix declaredMatrix(const QString &family, const QStringList &names, const Declarations &declared)
{
    Matrix matrix{family};
    for (const QString &name : names) {
        for (const auto &[axis, value] : declared.constFind(name)->axes)
            matrix.axes.append(axis);
    }
    matrix.axes.removeDuplicates();
    for (const QString &name : names) {
        const DeclaredJob &job = *declared.constFind(name);
        Matrix::Entry &entry =
            matrix.entries.emplace_back(Matrix::Entry{name, job.group, QStringList(matrix.axes.size())});
        for (const auto &[axis, value] : job.axes)
            entry.values[matrix.axes.indexOf(axis)] = value;
    }
    return withHiddenAxes(std::move(matrix));
}

/// A dynamic matrix still has its keys in the file.
void nameOpenAxes(Matrix &matrix, const Declarations &declared)
{
    const DeclaredJob job = declared.value(matrix.entries.front().jobName);
    if (job.openKeys.size() == matrix.axes.size() && matrix.entries.front().jobName.endsWith(u')')
        && QStringList(job.openKeys).removeDuplicates() == 0)
        matrix.axes = job.openKeys;
}

/// Two numbers side by side, of which the first counts up to the second, as in "test (2, 5)".
void nameShardAxes(Matrix &matrix)
{
    for (qsizetype axis = 0; axis + 1 < matrix.axes.size(); ++axis) {
        const auto isShard = [axis](const Matrix::Entry &entry) {
            return isWholeNumber(entry.values[axis]) && isWholeNumber(entry.values[axis + 1])
                && entry.values[axis].toInt() <= entry.values[axis + 1].toInt();
        };
        if (isUnnamedAxis(matrix.axes[axis]) && isUnnamedAxis(matrix.axes[axis + 1])
            && matrix.valuesOf(axis).contains(u"1") && std::ranges::all_of(matrix.entries, isShard)) {
            matrix.axes[axis] = shardAxis.toString();
            matrix.axes[axis + 1] = shardCountAxis.toString();
            return;
        }
    }
}

void rename(Matrix &matrix, const QMap<QString, QString> &names)
{
    matrix.givenAxes = matrix.axes;
    nameShardAxes(matrix);
    for (qsizetype axis = 0; axis < matrix.axes.size(); ++axis) {
        if (const QString wanted = names.value(matrix.givenAxes[axis]);
            !wanted.isEmpty() && !matrix.axes.contains(wanted))
            matrix.axes[axis] = wanted;
    }
}

} // namespace

JobLayout layoutOf(QStringList jobNames, const std::shared_ptr<const WorkflowDefinition> &definition,
                   const AxisSettings &settings)
{
    jobNames.removeDuplicates();
    jobNames.removeIf(isUnexpanded);
    ShortNames shortNames(jobNames);
    Declarations declared;
    if (definition) {
        for (const QString &name : jobNames) {
            if (const std::optional<DeclaredJob> job = definition->match(name))
                declared.insert(name, *job);
        }
    }

    const Matrix own = matrixByPattern(jobNames, settings.pattern).value_or(Matrix());
    for (const Matrix::Entry &entry : own.entries)
        jobNames.removeOne(entry.jobName);

    std::map<QString, QStringList> families;
    QStringList unsettled;
    for (const QString &name : std::as_const(jobNames)) {
        const auto job = declared.constFind(name);
        (job == declared.cend() || job->isOpenEnded || job->axes.isEmpty() ? unsettled : families[job->family])
            .append(name);
    }
    std::vector<Matrix> matrices;
    matrices.reserve(families.size());
    for (const auto &[family, names] : families)
        matrices.push_back(declaredMatrix(family, names, declared));
    matrices = mergeSiblings(std::move(matrices));

    // Brackets in a name that the file spells out in full are not values.
    unsettled.removeIf([&](const QString &name) {
        return declared.value(name).name == name && name.endsWith(u')') && declared.value(name).allValues.isEmpty();
    });
    for (Matrix &matrix : inferMatrices(unsettled)) {
        nameOpenAxes(matrix, declared);
        matrices.push_back(std::move(matrix));
    }
    if (!own.entries.empty())
        matrices.push_back(own);
    for (Matrix &matrix : matrices)
        rename(matrix, settings.names);
    return JobLayout(std::move(matrices), std::move(declared), definition, std::move(shortNames));
}

Result<Matrix> matrixByPattern(const QStringList &jobNames, const QString &pattern)
{
    static const QRegularExpression piece(uR"(\{([^{}]+)\}|(\*)|[^{}*]+|([{}]))"_s);
    Matrix matrix{pattern.trimmed()};
    QString expression;
    for (const QRegularExpressionMatch &match : piece.globalMatch(matrix.name)) {
        if (match.hasCaptured(3))
            return failure(Error::Kind::BadInput, Tr::tr("A brace has no partner. Write each axis as {name}."));
        if (match.hasCaptured(1))
            matrix.axes.append(match.captured(1).trimmed());
        expression += match.hasCaptured(1) ? u"(.+?)"_s
            : match.hasCaptured(2)         ? u".*?"_s
                                           : QRegularExpression::escape(match.captured());
    }
    if (matrix.axes.isEmpty() || matrix.axes.removeDuplicates() > 0)
        return failure(Error::Kind::BadInput,
                       Tr::tr("Name at least one axis, and each only once, as in test-{os}-{compiler}."));

    const QRegularExpression whole(QRegularExpression::anchoredPattern(expression));
    for (const QString &name : jobNames) {
        if (const QRegularExpressionMatch match = whole.match(name); match.hasMatch())
            matrix.entries.push_back({name, matrix.name, match.capturedTexts().sliced(1)});
    }
    return matrix;
}

} // namespace runboard
