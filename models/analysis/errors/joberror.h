#pragma once

#include "models/domain/run.h"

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
    /// No rule knew the log, so this is the end of the failing step.
    bool isGuess = false;

    /// "test_sum: assert 3 == 4", or "a.cpp:3: error: …".
    QString headline() const;
    bool operator==(const JobError &) const = default;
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
};

using ExplanationPtr = std::shared_ptr<const Explanation>;

/// A digest of the test, the file's name and the cause, without what varies from one time to the next.
QString errorKey(const QString &test, const QString &path, const QString &cause);

} // namespace runboard
