#include "views/window/pages/matrix/heatmappage.h"

#include "views/widgets/lists/panes.h"
#include <QSignalBlocker>
#include <QSizePolicy>

namespace runboard {

HeatmapPage::HeatmapPage(Queries &queries, ServiceRequests &requests)
    : Page(queries)
    , m_watcher(queries, requests, RunWatcher::Artifacts::Skip)
    , m_jobPanel(new JobPanel(queries, true))
{
    m_measure->setChoices({{Tr::tr("outcome"), int(Measure::Outcome)},
                           {Tr::tr("failure rate"), int(Measure::FailureRate)},
                           {Tr::tr("duration"), int(Measure::Duration)},
                           {Tr::tr("queue time"), int(Measure::QueueTime)}},
                          {});
    m_jobPanel->hide();
    m_measure->setParent(this);
    m_measure->hide();
    connect(m_measure, &Chooser::activated, this, &HeatmapPage::refresh);
    connect(&m_watcher, &RunWatcher::changed, this, &HeatmapPage::refresh);
    connect(this, &Page::loaded, this, [this] { m_watcher.setScope(scope()); });
    connect(m_jobPanel, &JobPanel::placeRequested, this, &Page::placeRequested);
    connect(m_jobPanel, &JobPanel::jobRequested, this, &HeatmapPage::choose);
    connect(m_jobPanel, &JobPanel::closed, this, [this] { choose({m_watcher.id().value_or(RunId())}); });
}

QWidget *HeatmapPage::withJobPanel(QWidget *heatmap, const QString &key)
{
    return new Panes(Qt::Horizontal, key, {{heatmap, 7}, {m_jobPanel, 3}});
}

void HeatmapPage::adopt(HeatmapView *view)
{
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(view, &HeatmapView::linkChosen, this, &HeatmapPage::choose);
    connect(view, &HeatmapView::linkActivated, this,
            [this](const Link &link) { emit placeRequested(Place::ofRun(link)); });
    connect(m_measure, &Chooser::currentIndexChanged, view, [this, view] { view->heatmap().setMeasure(measure()); });
}

ExplainedRunPtr HeatmapPage::inFull(const ExplainedRunPtr &run) const
{
    // The index's own copy has no steps or addresses, but spares a blank moment while the full one loads.
    return run && m_watcher.run() && m_watcher.id() == run->run.id ? m_watcher.run() : run;
}

void HeatmapPage::showJob(const ExplainedRunPtr &run, std::optional<JobId> job)
{
    const QSignalBlocker shownHere(m_watcher);
    m_watcher.watch(run ? std::optional(run->run.id) : std::nullopt);
    const ExplainedRunPtr full = inFull(run);
    const Execution *execution = full && job ? full->find(*job) : nullptr;
    m_jobPanel->setVisible(execution);
    if (execution)
        m_jobPanel->setJob(*scope(), full, *execution, m_passCounts);
}

void HeatmapPage::leaveProject()
{
    showJob(nullptr, {});
}

QVariantMap HeatmapPage::viewState() const
{
    QVariantMap state = Page::viewState();
    state.insert(u"colour"_s, m_measure->currentData());
    return state;
}

void HeatmapPage::restoreViewState(const QVariantMap &state)
{
    Page::restoreViewState(state);
    m_measure->setCurrentIndex(std::max(0, m_measure->findData(state.value(u"colour"_s))));
}

void HeatmapPage::changeEvent(QEvent *event)
{
    Page::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && scope())
        refresh();
}

} // namespace runboard
