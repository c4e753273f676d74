#pragma once

#include <QDate>
#include <QString>

#include <optional>

/// What can be read from any message, whatever its kind.
namespace runboard {

/// Without colour codes, a log's "##[error]" or "Error:" in front, quotes around it, or carriage returns.
QString withoutDecoration(QString text);

/// With what differs from one run to the next taken out: times, durations, ids, addresses and temporary paths.
QString masked(QString text);

/// As a regular expression. Qt's own escaping puts a backslash before every space and slash, which is hard to read.
QString asLiteralPattern(QString text);

/// For a masked text: also without line numbers, counts and measurements. Exit codes, statuses and versions stay.
QString withoutCounts(QString text);

/// A path without the runner's working folder, and with forward slashes.
QString inRepository(QString path);

/// The latest date that has a day, a month and a year.
std::optional<QDate> latestDateIn(const QString &text);

/// The sentence that says what to do, such as "Please upgrade to v2."
QString adviceIn(const QString &text);

/// The exit codes and HTTP statuses in a masked text that `withoutCounts()` would take for counts.
QString statusesIn(const QString &text);

/// A masked text without its numbers, and those numbers. Line numbers and places in a list are in neither.
std::pair<QString, QString> wordsAndNumbersOf(const QString &text);

/// A source file's path without the folder that it was checked out to, which differs from run to run.
QString lastingPath(const QString &path);

} // namespace runboard
