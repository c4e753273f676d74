#pragma once

#include "models/index/index.h"

namespace runboard {

/// All that someone who takes over a problem needs to know.
struct IssueDraft
{
    enum class Detail : quint8 { TitleOnly, Facts, Error, Excerpt };

    /// Plain text.
    QString title;
    /// Markdown, the most important first.
    QStringList facts;
    std::optional<JobError> error;
    /// The lines of the log around the error.
    QStringList excerpt;
    std::optional<KnownAs> known;
    /// What marking it known would keep.
    KnownIssue mark;

    /// Without the title.
    QString markdown(Detail detail) const;
    /// With the block that makes the issue a known error, if it has an error.
    QString issueBody(Detail detail) const;
    /// The service's own form, with as much as its address can hold. Empty if the service has none.
    QString formAddress(const Project &project) const;
};

/// A finding, an error, or a test by its name.
using IssueSubject = std::variant<Finding, ErrorGroup, QString>;

[[nodiscard]] Result<IssueDraft> draftOf(Index &index, const ScopePtr &scope, const IssueSubject &subject);

/// Of jobs of one run that failed in the same way. `findings` tell since when, if they have that error.
[[nodiscard]] Result<IssueDraft> draftOfJobs(Index &index, const Project &project, const ExplainedRun &run,
                                             std::span<const Execution *const> jobs, std::span<const Finding> findings);

} // namespace runboard
