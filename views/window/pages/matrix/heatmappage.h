#pragma once

#include "models/session/runwatcher.h"
#include "views/widgets/charts/heatmapview.h"
#include "views/window/pages/page.h"
#include "views/window/pages/run/jobpanel.h"

namespace runboard {

/// What the tabs of the Matrix share: a heatmap, a choice of what colours it, and the chosen job beside it.
class HeatmapPage : public Page
{
public:
    QWidget *tools() const override { return m_measure; }
    QVariantMap viewState() const override;
    void restoreViewState(const QVariantMap &state) override;

protected:
    HeatmapPage(Queries &queries, ServiceRequests &requests);

    /// `heatmap` with the job's panel beside it. `key` names their sizes in the settings.
    QWidget *withJobPanel(QWidget *heatmap, const QString &key);
    /// Its cells choose their jobs, and have the chosen colours.
    void adopt(HeatmapView *view);
    Measure measure() const { return Measure(m_measure->currentData().toInt()); }

    /// Shows it in the panel; without a job, nothing. The run is read in full, and followed.
    void showJob(const ExplainedRunPtr &run, std::optional<JobId> job);
    /// The run in full if that has been read, and else as it is.
    ExplainedRunPtr inFull(const ExplainedRunPtr &run) const;
    const QString &fetchProblem() const { return m_watcher.problem(); }
    void leaveProject() override;

    /// The user has chosen a job or, with none in the link, has closed the panel.
    virtual void choose(const Link &link) = 0;
    /// The colours or the followed run have changed.
    virtual void refresh() = 0;
    void changeEvent(QEvent *event) override;

    const PassCounts &passCounts() const { return m_passCounts; }
    void setPassCounts(PassCounts counts) { m_passCounts = std::move(counts); }

private:
    RunWatcher m_watcher;
    PassCounts m_passCounts;
    Chooser *m_measure = new Chooser(Tr::tr("Colour"), Tr::tr("Colour"));
    JobPanel *m_jobPanel;
};

} // namespace runboard
