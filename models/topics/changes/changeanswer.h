#pragma once

#include "models/domain/projects/commitlook.h"
#include "models/topics/problems/failures.h"

namespace runboard {

/// What `wait` and `why` say of one commit.
struct ChangeAnswer
{
    ScopePtr scope;
    PullSummary change;
    std::vector<Failure> failures;
    /// Sentences on what the ruling cannot know, such as a request that failed.
    QStringList notes;

    /// Why it cannot tell, and then the notes.
    QStringList gaps() const;
    /// "#7 Its title: 1 new failure.", and what else holds it up.
    Summary summary() const;
    Members members() const;
};

/// `look` may be null. `pull` chooses among the stored pull requests that have this head.
[[nodiscard]] Result<ChangeAnswer> answerOnChange(Index &index, ProjectId project, const QString &commit,
                                                  const CommitLook *look, Time now,
                                                  std::optional<qint64> pull = std::nullopt);

} // namespace runboard
