#pragma once

#include "views/window/pages/matrix/heatmappage.h"

namespace runboard {

/// A row for each job of one workflow, and a column for each of its runs.
class HistoryPage : public HeatmapPage
{
public:
    HistoryPage(Queries &queries, ServiceRequests &requests);

    QVariantMap viewState() const override;
    void restoreViewState(const QVariantMap &state) override;

private:
    void reload() override;
    void leaveProject() override;
    void choose(const Link &link) override;
    void refresh() override;
    void showGrid();

    size_t m_mostRuns;
    /// The workflow and the branch that it is of.
    QString m_subject;
    HeatGrid m_whole;
    QSet<QString> m_toggledFolds;
    Link m_chosen;

    SummaryLabel *m_title = new SummaryLabel;
    QPushButton *m_allBranches = linkButton(Tr::tr("All branches"));
    QPushButton *m_earlier = linkButton(Tr::tr("Earlier runs"));
    Legend *m_legend = new Legend;
    HeatmapView *m_view = new HeatmapView(HeatmapView::Kind::History, Tr::tr("History of jobs"));
};

} // namespace runboard
