#include "models/items/runfilterproxy.h"

#include "models/domain/text.h"

namespace runboard {

RunFilterProxy::RunFilterProxy(RunListModel *runs, QObject *parent)
    : SortProxy(runs, parent)
    , m_runs(runs)
{
}

void RunFilterProxy::setCriteria(RunCriteria criteria)
{
    m_criteria = std::move(criteria);
    invalidateRowsFilter();
}

bool RunFilterProxy::filterAcceptsRow(int row, const QModelIndex &parent) const
{
    if (parent.isValid())
        return false;
    const ExplainedRun &explained = m_runs->runAt(row);
    const Run &run = explained.run;
    if (!m_criteria.outcomes.empty() && !m_criteria.outcomes.contains(explained.outcome))
        return false;
    if (m_criteria.created && !m_criteria.created->contains(run.created))
        return false;
    if (m_criteria.words.isEmpty())
        return true;
    const QString text = QStringList{run.title,
                                     explained.label(),
                                     run.branchLabel(),
                                     run.actor,
                                     run.event,
                                     explained.summary.text(),
                                     run.pullRequest ? u"#%1"_s.arg(*run.pullRequest) : QString()}
                             .join(u'\n');
    return std::ranges::all_of(m_criteria.words, [&](const QString &word) {
        return text.contains(word, Qt::CaseInsensitive)
            || (word.size() >= 4 && run.commit.startsWith(word, Qt::CaseInsensitive));
    });
}

} // namespace runboard
