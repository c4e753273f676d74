#pragma once

#include "views/widgets/controls/placeholder.h"
#include "views/widgets/controls/tabs.h"
#include "views/widgets/lists/tableview.h"
#include "views/widgets/panels/diffview.h"

namespace runboard {

/// A Coverage Diff over its folder tree, diff and indirect changes.
class CoverageView : public QWidget
{
public:
    /// `beside` goes to the left of the totals.
    explicit CoverageView(QWidget *beside = nullptr);

    void showTotals(const CoverageDiff &totals);
    void showComparison(const ComparisonPtr &comparison);
    /// In the place of the files.
    void showState(const Placeholder::State &state);

private:
    void openChangedFolders(const QModelIndex &parent);

    ComparisonPtr m_comparison;
    Card *m_totalsCard = new Card;
    SummaryLabel *m_headline = new SummaryLabel;
    Label *m_provenance = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    TableView *m_totals;
    TableView *m_folders;
    TableView *m_indirect;
    DiffView *m_diff = new DiffView;
    Tabs *m_tabs = new Tabs;
    Placeholder *m_placeholder = new Placeholder;
    QStackedWidget *m_stack = new QStackedWidget;
};

} // namespace runboard
