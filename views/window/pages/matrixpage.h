#pragma once

#include "models/session/projecteditor.h"
#include "models/session/runwatcher.h"
#include "views/widgets/legend.h"
#include "views/widgets/tabs.h"
#include "views/window/pages/page.h"
#include "views/window/pages/run/pivotpanel.h"
#include "views/window/pages/run/rememberingjobpanel.h"

namespace runboard {

/// One run as a pivot heatmap, over the history of its workflow.
class MatrixPage : public Page
{
public:
    MatrixPage(Queries &queries, Errands &errands, ProjectEditor &editor);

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

    void showRun();
    void updateMeasure();

    RunWatcher m_watcher;
    ExplainedRunPtr m_featured;
    ExplainedRunPtr m_chosen;
    PassCounts m_passCounts;
    std::optional<Link> m_pinned;
    size_t m_mostRuns = 0;
    /// The workflow and branch that the history on show is of.
    std::pair<QString, QString> m_historyOf;

    Chooser *m_measure;
    Card *m_banner = new Card;
    SummaryLabel *m_summary = new SummaryLabel;
    QPushButton *m_latestButton;
    Label *m_runLabel = (new Label)->strong();
    Label *m_runTitle = new Label({}, Tone::Quiet, Label::Fit::Elide);
    PivotPanel *m_pivot;
    RememberingJobPanel *m_jobPanel;
    QPushButton *m_allBranches;
    QPushButton *m_earlier;
    Label *m_historyNote = new Label({}, Tone::Quiet, Label::Fit::Elide);
    Legend *m_legend = new Legend;
    HeatmapView *m_history;
    HeatmapView *m_workflows;
    Tabs *m_tabs = new Tabs;
};

} // namespace runboard
