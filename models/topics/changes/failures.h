#pragma once

#include "models/index/index.h"
#include "models/topics/output/document.h"

namespace runboard {

Cell blameCell(const PullCheck &check, const QString &baseBranch);

/// Sorts failed jobs by their errors and by whose those are.
class FailureCards
{
public:
    /// `checks` are those of the pull request that the runs are of, and are empty without one. They must outlive it.
    FailureCards(ScopePtr scope, std::span<const PullCheck> checks, QString baseBranch);

    void add(const ExplainedRunPtr &run, std::span<const Execution *const> jobs);
    /// A card for each error, with those that nothing excuses first.
    [[nodiscard]] Done write(Document &document, Index &index, size_t most);

private:
    struct Card
    {
        ExplainedRunPtr run;
        std::vector<const Execution *> jobs;
        Blame blame = Blame::New;
        Cell badge;
        /// Its breakage, on a watched branch.
        const Finding *finding = nullptr;
    };

    Card cardOf(const ExplainedRunPtr &run, const Execution &job) const;
    Done writeCard(Document &document, Index &index, const Card &card) const;

    ScopePtr m_scope;
    std::span<const PullCheck> m_checks;
    QString m_baseBranch;
    std::vector<Card> m_cards;
};

/// The cards of one attempt's failed jobs.
[[nodiscard]] Done addRunFailures(Document &document, Index &index, const ScopePtr &scope, const ExplainedRunPtr &run,
                                  int attempt, size_t most);

} // namespace runboard
