#include "views/window/shell/topbar.h"

#include "models/topics/topics.h"
#include "views/widgets/controls/layouts.h"
#include <QLocale>
#include <QPalette>

namespace runboard {
namespace {

/// Their values are numbers of days, with 0 for all, or dates.
QList<Chooser::Choice> periodChoices(const Selection &selection, Time now)
{
    QList<Chooser::Choice> periods{{Tr::tr("Last 24 hours"), 1}};
    for (const int days : {7, 28, 90})
        periods.append({Tr::tr("Last %n days", nullptr, days), days});
    periods.append({Tr::tr("All history"), 0});

    const QDate weekAgo = toLocal(now).date().addDays(-7);
    for (QDate day = toLocal(now).date().addDays(-1); day >= weekAgo; day = day.addDays(-1))
        periods.append(
            {(day == weekAgo ? Tr::tr("Since last %1") : Tr::tr("Since %1")).arg(QLocale().dayName(day.dayOfWeek())),
             day});
    if (const QDate chosen = toLocal(selection.since.value_or(now)).date(); chosen < weekAgo)
        periods.append({Tr::tr("Since %1").arg(dayText(chosen)), chosen});
    return periods;
}

} // namespace

TopBar::TopBar(Session &session, QMenu *projectMenu)
    : Bar(Qt::BottomEdge)
    , m_session(session)
    , m_workflow(new Chooser(Tr::tr("Workflow"), Tr::tr("Workflow")))
    , m_branch(new Chooser(Tr::tr("Branch"), Tr::tr("Branch")))
    , m_period(new Chooser(Tr::tr("Period")))
    , m_project(new QPushButton(Tr::tr("Project")))
    , m_export(new QPushButton(Tr::tr("Export")))
{
    m_project->setMenu(projectMenu);
    m_title->setContentsMargins(0, 0, 8, 0);
    m_filters = boxed(row({m_workflow, m_branch, m_period}));
    m_toolRow = row({});
    QBoxLayout *tabs = row({}, 2);
    for (const Topic &topic : topics()) {
        QPushButton *button = m_tabs[topic.tab] = linkButton(topic.title);
        button->setForegroundRole(QPalette::PlaceholderText);
        button->setCheckable(true);
        tabs->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, tab = topic.tab] { emit tabChosen(tab); });
    }
    setLayout(row({new FoldingRow(row({m_title, m_back, tabs, m_badge, stretch}),
                                  row({m_toolRow, m_filters, stretch, m_export, m_project}, 6))}));
    layout()->setContentsMargins(20, 10, 20, 11);
    showChoices();

    connect(m_back, &QPushButton::clicked, this, &TopBar::backRequested);
    connect(&session, &Session::scopeChanged, this, &TopBar::showChoices);
    connect(&session, &Session::selectionChanged, this, &TopBar::showChoices);
    for (const Chooser *chooser : {m_workflow, m_branch, m_period})
        connect(chooser, &Chooser::activated, this, &TopBar::apply);
}

void TopBar::addTools(QWidget *tools)
{
    tools->hide();
    m_toolRow->addWidget(tools);
}

void TopBar::showTab(Tab tab, QWidget *tools)
{
    m_title->setText(topicOf(tab).page);
    const std::vector<Tab> beside = tabsBeside(tab);
    for (const auto &[each, button] : m_tabs) {
        button->setVisible(beside.size() > 1 && std::ranges::count(beside, each) > 0);
        button->setChecked(each == tab);
    }
    m_back->hide();
    m_filters->show();
    showTools(tools);
}

void TopBar::showTools(QWidget *tools)
{
    if (m_tools && m_tools != tools)
        m_tools->hide();
    m_tools = tools;
    if (m_tools)
        m_tools->show();
}

void TopBar::showRun(const QString &backTo)
{
    m_title->setText(Tr::tr("Run"));
    for (const auto &[tab, button] : m_tabs)
        button->hide();
    showTools(nullptr);
    m_filters->hide();
    m_back->setText(Tr::tr("‹ Back to %1").arg(backTo));
    m_back->show();
}

void TopBar::showChoices()
{
    const Selection &selection = m_session.selection();
    QList<Chooser::Choice> workflows{{Tr::tr("all"), QString()}};
    QList<Chooser::Choice> branches = workflows;
    if (const ScopePtr scope = m_session.scope()) {
        for (const Workflow &workflow : scope->state.workflows) {
            if (scope->project().follows(workflow.id))
                workflows.append({workflow.name, workflow.id});
        }
        for (const QString &branch : scope->branches)
            branches.append({branch, branch});
        if (!selection.branch.isEmpty() && !scope->branches.contains(selection.branch))
            branches.append({selection.branch, selection.branch});
    }
    m_workflow->setChoices(workflows, selection.workflowId);
    m_branch->setChoices(branches, selection.branch);

    m_period->setChoices(periodChoices(selection, m_session.now()),
                         selection.since ? QVariant(toLocal(*selection.since).date())
                                         : int(selection.period.value_or(Days(0)).count()));

    for (QWidget *ofOneProject : std::initializer_list<QWidget *>{m_workflow, m_branch, m_project})
        ofOneProject->setVisible(!selection.allProjects);

    const ProjectState *state = selection.allProjects ? nullptr : m_session.currentProject();
    const bool isSample = state && state->project.abilities.isSample;
    m_badge->setBadge({Glyph::None, isSample ? Tone::Warning : Tone::Quiet},
                      isSample ? Tr::tr("Sample") : Tr::tr("Archived"));
    m_badge->setVisible(isSample || (state && state->project.archived));
}

void TopBar::apply()
{
    Selection selection = m_session.selection();
    selection.workflowId = m_workflow->currentData().toString();
    selection.branch = m_branch->currentData().toString();
    const QVariant period = m_period->currentData();
    selection.since = period.toDate().isValid() ? std::optional(toTime(period.toDate().startOfDay())) : std::nullopt;
    if (!selection.since)
        selection.period = period.toInt() > 0 ? std::optional(Days(period.toInt())) : std::nullopt;
    m_session.select(selection);
}

} // namespace runboard
