#pragma once

#include "models/domain/runs/run.h"

#include "models/domain/codehost/gap.h"
#include <array>
#include <memory>

namespace runboard {

enum class ErrorClass : quint8 { Build, Test, Lint, Dependency, Infrastructure, Timeout, Other };

inline constexpr std::array allErrorClasses{ErrorClass::Build,      ErrorClass::Test,           ErrorClass::Lint,
                                            ErrorClass::Dependency, ErrorClass::Infrastructure, ErrorClass::Timeout,
                                            ErrorClass::Other};

/// The name in reports and rules, which never changes.
QString errorClassKey(ErrorClass errorClass);

/// One entry of a job's explanation.
struct JobError
{
    static constexpr qsizetype longestText = 500;

    /// As the tool wrote it, with the lines that belong to it.
    Annotation annotation;
    ErrorClass errorClass = ErrorClass::Other;
    QString test;
    /// The one line that says most: an assertion, or a diagnostic without its place.
    QString cause;
    /// The same wherever this cause is seen again.
    QString key;
    /// It stands for a cause of its own. The others only add to the first.
    bool isSeparate = false;
    /// No rule knew the log, so this is from the end of the failing step.
    bool isGuess = false;
    /// What tells two errors of one `key` apart: a digest of all its words, and its numbers.
    QString wording;
    QString numbers;
    /// In how many places of its job it is.
    int times = 1;
    /// What mutes, marks and notices are stored under. It leaves out folders, packages and statuses.
    QString markKey;

    /// The end of a step that no rule could read names none, and nor does a time limit.
    bool namesACause() const { return !isGuess && (errorClass != ErrorClass::Timeout || !test.isEmpty()); }
    /// "test_sum: assert 3 == 4", or "a.cpp:3: error: …".
    QString headline() const;
    bool operator==(const JobError &) const = default;
};

/// A line of a failed step that is part of no recognised failure, but may come from a tool that no rule knows.
struct StrayLine
{
    QString text;
    /// A digest of its words.
    QString key;
    QString numbers;

    /// Nothing if all of it varies from run to run.
    static std::optional<StrayLine> of(const QString &line);
};

/// Everything that went wrong in a job: each failing test with its assertion, each diagnostic and each crash.
class FailureSet
{
public:
    static constexpr qsizetype mostFailures = 1000;

    /// Null if some may be missing. Only a whole set can prove that a job has no other failure.
    const QList<JobError> *whole() const { return m_gap ? nullptr : &m_failures; }
    /// Those that were found, which is evidence of what a job has and never of what it lacks.
    const QList<JobError> &found() const { return m_failures; }
    const std::optional<Gap::Kind> &gap() const { return m_gap; }
    /// A rule knew at least one of them, so that it can be compared.
    bool isRecognised() const;
    const QList<StrayLine> &strayLines() const { return m_strayLines; }

    void add(JobError failure);
    void add(StrayLine line) { m_strayLines.append(std::move(line)); }
    void addGap(Gap::Kind kind) { m_gap = std::max(kind, m_gap.value_or(kind)); }

    /// For the index, which packs it.
    auto fields() { return std::tie(m_failures, m_gap, m_strayLines); }
    auto fields() const { return std::tie(m_failures, m_gap, m_strayLines); }

private:
    QList<JobError> m_failures;
    std::optional<Gap::Kind> m_gap;
    QList<StrayLine> m_strayLines;
};

/// Why a job failed.
struct Explanation
{
    static constexpr qsizetype mostErrors = 3;
    static constexpr qsizetype mostFailedTests = 200;

    /// The best first.
    QList<JobError> errors;
    QStringList failedTests;
    /// The warnings in its log that something is deprecated.
    QList<Annotation> deprecations;
    FailureSet failures;
    /// The tests that failed, and passed when their own runner tried again.
    QStringList retriedTests;
};

using ExplanationPtr = std::shared_ptr<const Explanation>;

/// A digest of the test, the file and the cause, without what varies from one time to the next.
QString errorKey(const QString &test, const QString &path, const QString &cause);

/// What an error is told from others by.
struct ErrorTraits
{
    QString test;
    QString path;
    /// The line or lines that name it.
    QString cause;
    /// All that the tool said about it.
    QString text;
    /// The test without its package, where a log gives that apart.
    QString ownName;
};

/// Gives it its keys, its wording and its numbers.
void identify(JobError &error, const ErrorTraits &traits);

/// Between a test's package or file and its name.
inline constexpr QStringView packageSeparator = u" › ";

} // namespace runboard
