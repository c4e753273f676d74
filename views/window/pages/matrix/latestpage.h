#pragma once

#include "views/widgets/charts/runglance.h"
#include "views/widgets/controls/tabs.h"
#include "views/window/pages/matrix/heatmappage.h"
#include "views/window/pages/run/pivotpanel.h"

namespace runboard {

/// The latest run that most needs a look: all of it at a glance, and one of its matrices in full.
class LatestPage : public HeatmapPage
{
public:
    LatestPage(Queries &queries, ServiceRequests &requests, ProjectEditor &editor);

private:
    void reload() override;
    void leaveProject() override;
    void choose(const Link &link) override;
    void refresh() override;
    void showView(MatrixView view);
    const Execution *jobToShow(const ExplainedRun &run) const;

    MatrixView m_view;
    /// What the user has chosen stays while newer runs arrive.
    ExplainedRunPtr m_pinnedRun;
    std::optional<JobId> m_pinnedJob;

    RunGlance *m_glance = new RunGlance;
    Card *m_banner = new Card;
    SummaryLabel *m_summary = new SummaryLabel;
    QPushButton *m_latestButton = linkButton(Tr::tr("Back to the latest"));
    Label *m_verdict = (new Label({}, Tone::Plain, Label::Fit::Wrap))->strong();
    PivotPanel *m_pivot;
    HeatmapView *m_workflows = new HeatmapView(HeatmapView::Kind::Pivot, Tr::tr("Latest results by workflow"));
    Tabs *m_tabs = new Tabs;
};

} // namespace runboard
