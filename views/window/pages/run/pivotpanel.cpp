#include "views/window/pages/run/pivotpanel.h"

#include "models/topics/jobs/runtext.h"
#include "views/widgets/controls/layouts.h"
#include "views/window/dialogs/axesdialog.h"
#include <QAction>
#include <QMenu>
#include <utility>

namespace runboard {

PivotPanel::PivotPanel(ProjectEditor &editor)
    : m_editor(editor)
    , m_view(new HeatmapView(HeatmapView::Kind::Pivot, Tr::tr("Matrix of the run")))
    , m_setChooser(new Chooser(Tr::tr("Matrix")))
{
    for (QPushButton *button : {m_rows, m_columns}) {
        button->setForegroundRole(QPalette::PlaceholderText);
        button->setMenu(new QMenu(button));
    }
    QPushButton *edit = linkButton(Tr::tr("Axes…"));
    edit->setToolTip(Tr::tr("Rename the axes, or give your own pattern"));
    connect(edit, &QPushButton::clicked, this, &PivotPanel::editAxes);
    m_tools = boxed(row({m_setChooser, m_rows, m_columns, edit}, 2));
    setLayout(column({m_view}));

    connect(m_setChooser, &Chooser::activated, this, [this] {
        m_chosenSet = m_setChooser->currentData().toString();
        rebuild();
        if (const Execution *job = worstJob())
            emit setChosen({m_run->run.id, job->job.id});
    });
}

void PivotPanel::setRun(const ExplainedRunPtr &run, int attempt, const ScopePtr &scope, const PassCounts &history)
{
    if (!run || !m_run || run->run.id != m_run->run.id)
        m_chosenSet.clear();
    m_run = run;
    m_scope = scope;
    m_history = history;
    m_sets = run ? jobSets(*run, attempt) : std::vector<JobSet>();
    rebuild();
}

void PivotPanel::showJob(std::optional<JobId> job)
{
    const Execution *execution = m_run && job ? m_run->find(*job) : nullptr;
    const auto set =
        std::ranges::find_if(m_sets, [&](const JobSet &each) { return std::ranges::count(each.jobs, execution) > 0; });
    if (set != m_sets.end() && &*set != currentSet()) {
        m_chosenSet = jobSetName(*set);
        rebuild();
    }
    m_view->showJob(execution ? std::optional(Link{m_run->run.id, job}) : std::nullopt);
}

const Execution *PivotPanel::worstJob() const
{
    const Execution *worst = nullptr;
    for (const HeatGrid::Cell &cell : m_view->heatmap().grid().cells) {
        const auto calm = [](const Execution *job) { return std::pair(job->outcome, !job->passedOnRetry); };
        if (cell.ref.job && (!worst || calm(cell.ref.job) < calm(worst)))
            worst = cell.ref.job;
    }
    return worst;
}

const JobSet *PivotPanel::currentSet() const
{
    auto set = std::ranges::find(m_sets, m_chosenSet, jobSetName);
    if (set == m_sets.end())
        set = std::ranges::max_element(m_sets, {}, [](const JobSet &each) {
            // With no failure, a pair of legs is not what a run of twenty jobs is about.
            const bool isSizeable = each.jobs.size() > 3;
            return std::pair(std::ranges::count_if(each.jobs, isFailure, &Execution::outcome), isSizeable);
        });
    return set == m_sets.end() ? nullptr : &*set;
}

QString PivotPanel::keyOf(const JobSet &set) const
{
    return m_run->run.workflowId + u'/' + (set.matrix ? set.matrix->name : QString());
}

Arrangement PivotPanel::wantedFor(const JobSet &set)
{
    const auto [rows, columns] = m_scope->project().preferences.arrangements.value(keyOf(set));
    const Arrangement stored{rows, columns};
    if (m_unsaved && (m_unsaved->first != keyOf(set) || m_unsaved->second == stored))
        m_unsaved.reset();
    return m_unsaved ? m_unsaved->second : stored;
}

int PivotPanel::listWidth() const
{
    const JobSet *set = currentSet();
    if (!set)
        return 1;
    int longest = 0;
    for (const Execution *job : set->jobs)
        longest =
            std::max(longest, int(job->shortLabel().size() - (set->matrix ? job->shortLabel().indexOf(u'(') + 2 : 0)));
    return std::max(1, width() / (fontMetrics().averageCharWidth() * (std::min(longest, 40) + 13)));
}

void PivotPanel::resizeEvent(QResizeEvent *event)
{
    QWidget::resizeEvent(event);
    if (std::exchange(m_wasNarrow, isNarrow()) != isNarrow()
        || (!m_view->heatmap().grid().labels.isEmpty() && listWidth() != m_listWidth))
        rebuild();
}

void PivotPanel::rebuild()
{
    const JobSet *set = currentSet();
    QList<Chooser::Choice> choices;
    for (const JobSet &each : m_sets)
        choices.append({u"%1 (%2)"_s.arg(jobSetName(each), numberText(std::ssize(each.jobs))), jobSetName(each),
                        markIcon(markOf(each.worst), *this)});
    m_setChooser->setChoices(choices, set ? jobSetName(*set) : QString());
    m_setChooser->setVisible(m_sets.size() > 1);

    m_arrangement = set && set->matrix ? arrange(*set->matrix, wantedFor(*set)) : Arrangement();
    fillAxisMenu(*m_rows, &Arrangement::rows, Tr::tr("Rows"));
    fillAxisMenu(*m_columns, &Arrangement::columns, Tr::tr("Columns"));

    // The same job stays selected, wherever the new arrangement puts it.
    const QVariant selected = m_view->currentIndex().data(LinkRole);

    m_listWidth = listWidth();
    HeatGrid grid = set ? pivotGrid(m_run, *set, m_arrangement, m_listWidth) : HeatGrid();
    grid.setFailureRates(m_history);
    m_view->setGrid(std::move(grid));
    m_view->showJob(selected.isValid() ? std::optional(selected.value<Link>()) : std::nullopt);
}

void PivotPanel::editAxes()
{
    if (!m_run)
        return;
    const QString workflow = m_run->run.workflowId;
    auto *dialog = new AxesDialog(*m_run, m_scope->project().preferences.axes.value(workflow), this);
    connect(dialog, &QDialog::accepted, this, [this, dialog, workflow, id = m_scope->project().id] {
        m_editor.editPreferences(id, [workflow, settings = dialog->settings()](Preferences &preferences) {
            preferences.axes.insert(workflow, settings);
        });
    });
    dialog->open();
}

void PivotPanel::fillAxisMenu(QPushButton &button, QStringList Arrangement::*side, const QString &caption)
{
    const QStringList &placed = m_arrangement.*side;
    const QStringList axes = m_arrangement.rows + m_arrangement.columns;
    const QString names =
        fontMetrics().elidedText(placed.join(u", "), Qt::ElideRight, fontMetrics().averageCharWidth() * 20);
    button.setVisible(axes.size() >= 2);
    // In a narrow panel the headers themselves must do.
    button.setText(withoutMnemonics(
        isNarrow() ? caption : Tr::tr("%1: %2").arg(caption, placed.isEmpty() ? Tr::tr("none") : names)));
    if (button.menu()->isVisible())
        return;
    button.menu()->clear();
    for (const QString &axis : axes) {
        QAction *action = button.menu()->addAction(withoutMnemonics(axis));
        action->setCheckable(true);
        action->setChecked(placed.contains(axis));
        // Queued, as acting on it replaces the action.
        connect(
            action, &QAction::triggered, this, [this, side, axis] { toggleAxis(side, axis); }, Qt::QueuedConnection);
    }
}

void PivotPanel::toggleAxis(QStringList Arrangement::*side, const QString &axis)
{
    const JobSet *set = currentSet();
    if (!set)
        return;
    QStringList &here = m_arrangement.*side;
    QStringList &there = side == &Arrangement::rows ? m_arrangement.columns : m_arrangement.rows;
    if (here.removeOne(axis))
        there.append(axis);
    else if (there.removeOne(axis))
        here.append(axis);
    m_unsaved.emplace(keyOf(*set), m_arrangement);
    m_editor.editPreferences(m_scope->project().id, [chosen = *m_unsaved](Preferences &preferences) {
        preferences.arrangements.insert(chosen.first, {chosen.second.rows, chosen.second.columns});
    });
    rebuild();
}

} // namespace runboard
