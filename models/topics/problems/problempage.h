#pragma once

#include "models/index/index.h"
#include "models/topics/output/document.h"

namespace runboard {

/// What is known of a problem where it is mentioned. The page looks up the rest.
struct Problem
{
    /// Those in view. An error can be of several projects.
    std::vector<ScopePtr> scopes;
    std::optional<Finding> finding;
    /// With the key of its error, and the search that found it.
    ErrorChoice error;
    QString test;
};

/// Whether a finding is about the error with this key, or about this test. Either may be empty.
bool isAbout(const Finding &finding, const QString &errorKey, const QString &test);

/// Its error, suspects, configurations, history, owner and occurrences.
[[nodiscard]] Result<DetailPtr> problemPage(Index &index, Problem problem, size_t most);

/// The lines of a job's log around one of its errors.
[[nodiscard]] Result<block::Excerpt> excerptAround(Index &index, qint64 excerpt, const JobError &error);

} // namespace runboard
