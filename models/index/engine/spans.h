#pragma once

#include "models/index/engine/runselection.h"

namespace runboard::indexing {

/// What decides which spans a run is in.
struct RunPlace
{
    QString workflowId;
    QString label;
    Time created;

    static RunPlace of(const Run &run) { return {run.workflowId, run.branchLabel(), run.created}; }
    bool operator==(const RunPlace &) const = default;
};

/// Makes the spans that these runs belong in, and marks all that hold them as stale.
void markSpansStale(IndexedProject &project, const std::vector<RunPlace> &places);

/// Adds up the stale spans from `since` on whose runs are all digested, newest first.
/// Returns whether it stopped at `most` with more to do.
bool addUpSpans(IndexedProject &project, Time since, size_t most = SIZE_MAX);

/// Adds up tallies from the largest spans that fit, and from single runs where none does. The caller holds a
/// transaction in which the runs are digested.
class TallyReader
{
public:
    TallyReader(IndexedProject &project, const RunSelection &selection);

    template <typename Tally>
    Tally sum(TimeRange range = {Time::min(), Time::max()})
    {
        std::optional<Tally> total;
        for (const auto &[owner, row] : piecesOf(range)) {
            m_project.stopIfCancelled();
            if (total)
                total->addOlder(m_project.digest<Tally>(owner, row));
            else
                total = m_project.digest<Tally>(owner, row);
        }
        return std::move(total).value_or(Tally());
    }

private:
    using Pieces = std::vector<std::pair<Owner, qint64>>;

    /// Each workflow's newest first.
    Pieces piecesOf(TimeRange range);
    void addRuns(qint64 workflow, TimeRange range, Pieces &pieces);

    IndexedProject &m_project;
    RunSelection m_selection;
    std::vector<qint64> m_workflows;
    qint64 m_label;
    Query m_latestSpan;
    Query m_runs;
};

} // namespace runboard::indexing
