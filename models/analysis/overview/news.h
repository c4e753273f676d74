#pragma once

#include "models/analysis/overview/scope.h"
#include "models/analysis/pulls/pullsummary.h"
#include "models/domain/projects/notice.h"

namespace runboard {

/// All that news is made of.
struct NewsSources
{
    ScopePtr scope;
    std::vector<Finding> findings;
    /// Those that are awaited, and those that the settled states name.
    std::map<RunId, RunListItem> runs;
    /// With the pushes that have no pull request.
    std::vector<PullSummary> ownPulls;
    /// The heads of those that have a failure whose log is still to be read.
    QSet<QString> awaitedLogs;
    /// By head, the error of the first new failure.
    QHash<QString, QString> ownErrors;
    /// Each environment's latest where that failed, with a run that failed on its commit.
    std::vector<std::pair<Deployment, RunId>> failedDeployments;
};

/// Something that is worth a notification.
struct News
{
    struct Fix
    {
        BranchState branch;
        bool othersFail = false;
    };

    struct Deprecations
    {
        std::vector<Finding> findings;
        /// A deadline has come near. Otherwise they are new.
        bool areDue = false;
    };

    Notice::Kind kind = Notice::Kind::Broken;
    /// With none, it is about the run itself.
    std::variant<std::monostate, Finding, Fix, PullSummary, Deployment, Deprecations> subject;
    Outcome outcome = Outcome::Unknown;
    RunId run;
};

/// The most urgent first. It enters them in the ledger, so that none is found twice.
std::vector<News> findNews(const NewsSources &sources, NoticeLedger &ledger);

} // namespace runboard
