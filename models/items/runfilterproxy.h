#pragma once

#include "models/items/runlistmodel.h"
#include "models/items/sortproxy.h"

#include <set>

namespace runboard {

/// Narrows the list of runs. What is empty does not filter.
struct RunCriteria
{
    /// Each must be in the run's title, number, workflow, branch, commit, author, event or summary.
    QStringList words;
    std::set<Outcome> outcomes;
    std::optional<TimeRange> created;
};

class RunFilterProxy : public SortProxy
{
public:
    explicit RunFilterProxy(RunListModel *runs, QObject *parent = nullptr);

    const RunCriteria &criteria() const { return m_criteria; }
    void setCriteria(RunCriteria criteria);

protected:
    bool filterAcceptsRow(int row, const QModelIndex &parent) const override;

private:
    const RunListModel *m_runs;
    RunCriteria m_criteria;
};

} // namespace runboard
