#pragma once

#include "models/sync/codehost/codehostpass.h"

namespace runboard {

/// Keeps the `CheckSurvey` up to date: for the heads of open pull requests, the tips of branches, tags and the latest
/// commits. It asks for outlines, and for a list of checks only where an outline leaves a question.
class CheckSurveyor
{
public:
    explicit CheckSurveyor(CodeHostPass &pass);

    /// Before pull requests are inspected, so that whatever changes after that shows in the next outline.
    void survey(const Call &call);

private:
    struct Subject
    {
        QString commit;
        /// The head of an open pull request.
        const PullRequest *pull = nullptr;
        bool isTip = false;
        /// An outline will not do, as a check is required by name, or no run says anything.
        bool needsNames = false;
    };

    std::vector<Run> latestOfEachBranch() const;
    void readRules(std::span<const Run> heads, const Call &call);
    std::vector<Subject> subjects(std::span<const Run> heads) const;
    void outline(std::span<const Subject> due, const Call &call);
    void list(std::vector<Subject> subjects, const Call &call);
    Gap gapOf(Gap::Kind kind, const QString &subject, const Error &error);

    CodeHostPass &m_pass;
    CheckSurvey m_survey;
    Time m_round;
    bool m_isNewRound;
    /// By commit, of the latest runs.
    QHash<QString, QString> m_endedRuns;
    QSet<QString> m_failedCommits;
    QSet<QString> m_cancelledCommits;
};

/// For a sync that has ended before it got to the survey.
void markSurveyOverdue(SyncPass &pass);

} // namespace runboard
