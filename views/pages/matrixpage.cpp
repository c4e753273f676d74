#include "views/pages/matrixpage.h"

#include "models/analysis/featuredrun.h"
#include "models/analysis/runsummary.h"
#include "models/domain/text.h"
#include "views/widgets/heatdelegate.h"
#include "views/widgets/layouts.h"

#include <QEvent>

namespace runboard {
namespace {

QList<Legend::Entry> historyLegend(Measure measure, const HeatGrid &grid, const Theme &theme)
{
    const auto key = [](const QString &text, Mark mark) {
        return Legend::Entry{.text = text, .key = Legend::Entry::Key::Mark, .mark = mark};
    };
    const auto scale = [&](Tone tone, const QString &low, const QString &high) {
        return QList<Legend::Entry>{{.text = low, .colour = heatColours({{}, 0.05, tone}, theme).fill},
                                    {.text = high, .colour = heatColours({{}, 1.0, tone}, theme).fill}};
    };
    switch (measure) {
    case Measure::FailureRate:
        return scale(Tone::Bad, Tr::tr("few"), Tr::tr("all of its last ten results failed"));
    case Measure::Duration:
        return scale(Tone::Accent, Tr::tr("quick"), Tr::tr("%1 or more").arg(durationText(grid.longDuration)));
    case Measure::QueueTime:
        return scale(Tone::Accent, Tr::tr("no wait"), Tr::tr("%1 or more").arg(durationText(grid.longQueue)));
    case Measure::Outcome:
        break;
    }
    return {key(Tr::tr("passed"), markOf(Outcome::Passed)), key(Tr::tr("failed"), markOf(Outcome::Failed)),
            key(Tr::tr("timed out"), markOf(Outcome::TimedOut)),
            key(Tr::tr("passed on re-run"), {Glyph::Retry, Tone::Warning}),
            key(Tr::tr("cancelled"), markOf(Outcome::Cancelled))};
}

} // namespace

MatrixPage::MatrixPage(Workspace &workspace)
    : m_workspace(workspace)
    , m_watcher(workspace, RunWatcher::Artifacts::Skip)
    , m_measure(new Chooser(Tr::tr("Colour"), Tr::tr("Colour")))
    , m_latestButton(linkButton(Tr::tr("Back to the latest")))
    , m_history(new HeatmapView(HeatmapView::Kind::History, Tr::tr("History of jobs")))
{
    m_measure->setChoices({{Tr::tr("outcome"), int(Measure::Outcome)},
                           {Tr::tr("failure rate"), int(Measure::FailureRate)},
                           {Tr::tr("duration"), int(Measure::Duration)},
                           {Tr::tr("queue time"), int(Measure::QueueTime)}},
                          {});
    m_banner->setContent(row({{m_summary, 1}, m_latestButton}));
    m_jobPanel->setMinimumHeight(fontMetrics().height() * 15);
    setLayout(column({m_banner, row({{buildPivot(), 7}, {m_jobPanel, 3}}, cardGap), {buildHistory(), 1}}, cardGap));

    connect(m_measure, &Chooser::currentIndexChanged, this, &MatrixPage::updateMeasure);
    connect(&m_watcher, &RunWatcher::changed, this, &MatrixPage::showRun);
    connect(m_jobPanel, &JobPanel::linkActivated, this, &Page::linkActivated);
    connect(m_latestButton, &QPushButton::clicked, this, [this] {
        m_pinned.reset();
        refresh();
        m_history->scrollToNewest();
    });
}

QWidget *MatrixPage::buildPivot()
{
    connect(m_pivot, &PivotPanel::linkChosen, this, &MatrixPage::pin);
    connect(m_pivot, &PivotPanel::linkActivated, this, &Page::linkActivated);
    m_runTitle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return new Card(column({row({m_runLabel, {m_runTitle, 1}, m_pivot->tools()}), {m_pivot, 1}}, 4));
}

QWidget *MatrixPage::buildHistory()
{
    connect(m_history, &HeatmapView::linkChosen, this, &MatrixPage::pin);
    connect(m_history, &HeatmapView::linkActivated, this, &Page::linkActivated);
    m_history->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_history->setMinimumHeight(fontMetrics().height() * 8);
    auto *explanation = new Label(Tr::tr("a row a job, a column a run, worst first"), Tone::Quiet, Label::Fit::Elide);
    return new Card(
        column({row({(new Label(Tr::tr("History")))->strong(), {explanation, 1}, m_legend}), {m_history, 1}}, 4));
}

void MatrixPage::showBoard(const BoardPtr &board)
{
    m_board = board;
    refresh();
}

void MatrixPage::pin(const Link &link)
{
    m_pinned = link;
    if (m_board)
        refresh();
}

RunPtr MatrixPage::chosenRun() const
{
    const auto pinned = std::ranges::find_if(
        m_board->runs, [this](const RunPtr &run) { return m_pinned && run->run.id == m_pinned->run; });
    return pinned != m_board->runs.end() ? *pinned : featuredRun(*m_board);
}

void MatrixPage::refresh()
{
    const RunPtr run = chosenRun();
    m_watcher.watch(run->run.id);
    showRun();

    const std::pair subject(m_board, run->run.workflowId);
    const auto before = std::exchange(m_historyOf, subject);
    if (before == subject)
        return;
    const bool isNewSubject =
        !before.first || before.second != subject.second || before.first->filter.branch != m_board->filter.branch;
    m_workspace.worker().run(
        this, [subject] { return historyGrid(subject.first->runs, subject.second, subject.first->jobs); },
        m_latest([this, board = m_board, isNewSubject](const HeatGrid &grid) {
            m_history->setGrid(grid, board);
            if (isNewSubject)
                m_history->scrollToNewest();
            updateMeasure();
        }));
}

void MatrixPage::showRun()
{
    if (!m_board)
        return;
    // The board's own copy has no steps or addresses, but spares a blank moment while the full one loads.
    const RunPtr listed = chosenRun();
    const RunPtr run = m_watcher.run() && m_watcher.id() == listed->run.id ? m_watcher.run() : listed;
    const bool isPinned = m_pinned && m_pinned->run == run->run.id;

    Summary summary = run->summary;
    summary.detail = QStringList{summary.detail, missingParts(*run), m_watcher.problem()}.join(u' ').simplified();
    m_summary->setSummary(summary);
    m_banner->setEdge(markOf(run->outcome).tone);
    m_latestButton->setVisible(listed != featuredRun(*m_board));
    m_runLabel->setText(run->label());
    m_runTitle->setText(
        dotted({run->duration ? durationText(*run->duration) : QString(), run->run.branchLabel(), run->run.title}));

    m_pivot->setRun(run, run->shownAttempt, m_board);
    const Execution *job = isPinned && m_pinned->job ? run->find(*m_pinned->job) : nullptr;
    if (!job)
        job = m_pivot->worstJob();
    const Link link = JobRef{run.get(), job}.link();
    m_pivot->showJob(link.job);
    m_history->showJob(isPinned ? std::optional(link) : std::nullopt);
    m_jobPanel->setJob(run, job, m_board);
}

void MatrixPage::updateMeasure()
{
    const auto measure = Measure(m_measure->currentData().toInt());
    m_pivot->setMeasure(measure);
    m_history->heatmap().setMeasure(measure);
    m_legend->setEntries(historyLegend(measure, m_history->heatmap().grid(), Theme::of(palette())));
}

void MatrixPage::changeEvent(QEvent *event)
{
    Page::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        updateMeasure();
        showRun();
    }
}

} // namespace runboard
