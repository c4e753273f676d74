#pragma once

#include <QStringList>

namespace runboard {

/// A name as a matrix generates it: "caller (a) / job (b, c)" has the bases "caller" and "job", and three values.
struct JobName
{
    QStringList bases;
    QStringList values;

    QString base() const { return bases.join(u" / "); }
};

QStringList splitOutsideBrackets(const QString &text, QStringView separator);

/// Also reads "job: [b, c]" and "job (b / c)". Copes with line breaks, with brackets inside values, and with names that
/// were cut short.
JobName splitJobName(const QString &name);

bool isWholeNumber(const QString &value);

/// A matrix that was skipped before its expressions were filled in.
bool isUnexpanded(const QString &name);

/// "linux_clang-14_debug" gives "linux", "clang-14" and "debug": a version stays with what it belongs to.
QStringList wordsOfJobName(const QString &name);

/// A matrix or a called workflow that is skipped is listed once, in the place of all its jobs.
bool standsFor(const QString &skippedName, const QString &jobName);

} // namespace runboard
