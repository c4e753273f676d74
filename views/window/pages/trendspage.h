#pragma once

#include "models/analysis/history/trends.h"
#include "models/items/jobtablemodel.h"
#include "models/items/sortproxy.h"
#include "views/widgets/charts/trendchart.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/lists/itemtree.h"
#include "views/window/pages/page.h"

namespace runboard {

/// Charts by day, of whole runs or of the job chosen in the table below them.
class TrendsPage : public Page
{
public:
    explicit TrendsPage(Queries &queries);

    QWidget *tools() const override { return m_jobChooser; }
    /// By `jobKey()`; empty for whole runs.
    void chooseJob(const QString &key);

private:
    void reload() override;
    void showView(TrendsView view);
    TrendChart *addChart(const QString &title, const std::set<Outcome> &behindAPoint);
    void showCharts(const std::optional<Finding> &slowdown);

    QString m_job;
    Trends m_trends;

    JobTableModel m_model;
    SortProxy m_sorted{&m_model};

    Card *m_banner = new Card;
    SummaryLabel *m_comparison = new SummaryLabel;
    Chooser *m_jobChooser;
    ItemTree *m_table;
    TrendChart *m_outcomes;
    TrendChart *m_passRate;
    TrendChart *m_duration;
};

} // namespace runboard
