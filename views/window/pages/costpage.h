#pragma once

#include "models/session/projecteditor.h"
#include "views/widgets/charts/trendchart.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/tabs.h"
#include "views/widgets/lists/cellview.h"
#include "views/widgets/lists/timelineview.h"
#include "views/window/pages/page.h"

namespace runboard {

/// Why CI takes as long as it does, where its time and money go, what could be saved, and how its runners fare.
class CostPage : public Page
{
    Q_OBJECT

public:
    CostPage(Queries &queries, ProjectEditor &editor);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *buildShares();
    QWidget *buildTabs();
    void reload() override;
    void showViews(std::vector<CostView> views);
    void showPath();
    /// The rows that `entriesOf` gives for each project.
    CellTable::Entries gather(const std::function<CellTable::Entries(const CostView &)> &entriesOf) const;
    ProjectId projectAt(const QModelIndex &index) const;
    void showShares();
    void showTab();
    void askForPrice(const QString &labels);

    ProjectEditor &m_editor;
    /// One for each scope.
    std::vector<CostView> m_views;
    /// The sum of their totals and shares.
    CostView m_spending;
    ProjectId m_pathProject{};
    TimelineModel m_pathModel;
    SummaryLabel *m_pathSummary = new SummaryLabel;
    TimelineView *m_path = new TimelineView(&m_pathModel);
    SummaryLabel *m_summary = new SummaryLabel;
    CellView *m_byRunner;
    Chooser *m_grouping;
    CellView *m_byOther;
    Tabs *m_tabs = new Tabs;
    CellView *m_savings;
    Label *m_unadvised = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QWidget *m_trendTab = nullptr;
    TrendChart *m_runnerTime;
    TrendChart *m_timeLost;
    TrendChart *m_queueTime;
    QWidget *m_poolTab = nullptr;
    CellView *m_pools;
    TrendChart *m_poolQueue;
    TrendChart *m_poolLoad;
    CellView *m_machines;
};

} // namespace runboard
