#pragma once

#include "models/analysis/heatmaps/pivot.h"
#include <QHBoxLayout>
#include <QResizeEvent>
#include <QWidget>

namespace runboard {

class GlanceTile;

/// Every job of a run in one row of small heatmaps, the failing ones first. Those that there is no room for share the
/// last.
class RunGlance : public QWidget
{
    Q_OBJECT

public:
    RunGlance();

    /// It hides itself for a run with one heatmap.
    void setRun(const ExplainedRunPtr &run);
    /// Marks the heatmap that has this job.
    void showJob(const Execution *job);

signals:
    /// The worst job of the heatmap.
    void linkChosen(const runboard::Link &link);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void layOutTiles();
    GlanceTile &tileAt(size_t place);

    ExplainedRunPtr m_run;
    std::vector<JobSet> m_sets;
    const Execution *m_job = nullptr;
    QHBoxLayout *m_row;
    std::vector<GlanceTile *> m_tiles;
};

} // namespace runboard
