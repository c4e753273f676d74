#pragma once

#include "views/window/pages/matrix/heatmappage.h"

namespace runboard {

/// A branch's commits by all its workflows.
class CommitsPage : public HeatmapPage
{
public:
    CommitsPage(Queries &queries, ServiceRequests &requests);

    QWidget *tools() const override { return m_onlyFailing; }

private:
    void reload() override;
    void leaveProject() override;
    void choose(const Link &link) override;
    void refresh() override;

    size_t m_mostCommits;
    bool m_hasEarlierCommits = false;
    QSet<QString> m_toggledFolds;
    Link m_chosen;

    QPushButton *m_onlyFailing = new QPushButton(Tr::tr("Only failing columns"));
    SummaryLabel *m_sentence = new SummaryLabel;
    Legend *m_legend = new Legend;
    HeatmapView *m_view = new HeatmapView(HeatmapView::Kind::Commits, Tr::tr("Commits"));
};

} // namespace runboard
