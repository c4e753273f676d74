#pragma once

#include "models/session/projecteditor.h"
#include "models/session/runwatcher.h"
#include "views/widgets/charts/runglance.h"
#include "views/widgets/controls/legend.h"
#include "views/widgets/controls/tabs.h"
#include "views/widgets/lists/panes.h"
#include "views/window/pages/page.h"
#include "views/window/pages/run/pivotpanel.h"
#include "views/window/pages/run/rememberingjobpanel.h"

namespace runboard {

/// One run at a glance and one of its matrices in full, over the history of its workflow.
class MatrixPage : public Page
{
public:
    MatrixPage(Queries &queries, ServiceRequests &requests, ProjectEditor &editor);

    QWidget *tools() const override { return m_measure; }
    /// Shows that run, and stays on it while newer ones arrive.
    void pin(const Link &link);
    QVariantMap viewState() const override;
    void restoreViewState(const QVariantMap &state) override;

protected:
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void reload() override;
    void leaveProject() override;
    void showView(MatrixView view);
    QWidget *buildPivot();
    QWidget *buildHistory();
    void limitPivot();

    void showRun();
    void showHistory();
    void updateMeasure();

    RunWatcher m_watcher;
    ExplainedRunPtr m_featured;
    ExplainedRunPtr m_chosen;
    PassCounts m_passCounts;
    std::optional<Link> m_pinned;
    size_t m_mostRuns = 0;
    /// The workflow and branch that the history on show is of.
    std::pair<QString, QString> m_historyOf;

    HeatGrid m_wholeHistory;
    QSet<QString> m_toggledFolds;

    Chooser *m_measure;
    RunGlance *m_glance = new RunGlance;
    Card *m_banner = new Card;
    SummaryLabel *m_summary = new SummaryLabel;
    QPushButton *m_latestButton;
    Label *m_verdict = (new Label({}, Tone::Plain, Label::Fit::Elide))->strong();
    PivotPanel *m_pivot;
    RememberingJobPanel *m_jobPanel;
    QPushButton *m_allBranches;
    QPushButton *m_earlier;
    Label *m_historyNote = new Label({}, Tone::Quiet, Label::Fit::Elide);
    Legend *m_legend = new Legend;
    Panes *m_panes = nullptr;
    HeatmapView *m_history;
    HeatmapView *m_workflows;
    Tabs *m_tabs = new Tabs;
};

} // namespace runboard
