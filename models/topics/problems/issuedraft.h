#pragma once

#include "models/index/index.h"
#include "models/topics/problems/failures.h"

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
    /// Markdown that goes after the error: the hunk, and the command that reproduces it.
    QStringList sequel;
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

/// Of a failure that has jobs. `findings` tell since when, if they have that error.
[[nodiscard]] Result<IssueDraft> draftOfFailure(Index &index, const Project &project, const Failure &failure,
                                                std::span<const Finding> findings);

} // namespace runboard
