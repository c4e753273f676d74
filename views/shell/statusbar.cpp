#include "views/shell/statusbar.h"

#include "models/domain/text.h"
#include "views/theme/theme.h"
#include "views/widgets/controls.h"
#include "views/widgets/layouts.h"

namespace runboard {

StatusBar::StatusBar(Workspace &workspace)
    : Bar(Qt::TopEdge)
    , m_workspace(workspace)
    , m_addToken(linkButton(Tr::tr("Add a token")))
{
    setFont(fonts::small(font()));
    m_state->setObjectName(u"syncState"_s);
    m_addToken->setToolTip(Tr::tr(
        "A token raises the quota, so that every run's jobs and annotations are fetched, and opens private projects."));
    setLayout(row({{m_state, 1}, m_quota, m_addToken}));
    layout()->setContentsMargins(20, 1, 20, 0);
    setFixedHeight(fontMetrics().height() + 12);
    m_ageing.start(30s);
    refresh();

    connect(&m_ageing, &QTimer::timeout, this, &StatusBar::refresh);
    connect(&workspace, &Workspace::boardChanged, this, &StatusBar::refresh);
    connect(&workspace.sync(), &SyncScheduler::statusChanged, this, &StatusBar::refresh);
    connect(m_addToken, &QPushButton::clicked, this, &StatusBar::tokenRequested);
}

void StatusBar::refresh()
{
    const ProjectState *state = m_workspace.currentProject();
    const SyncStatus status = state ? m_workspace.sync().status(state->project.id) : SyncStatus();
    const Service *service = state ? findService(state->project.provider) : nullptr;
    m_addToken->setVisible(status.report && status.report->anonymous);

    QStringList parts;
    if (state) {
        if (m_workspace.selection().allProjects)
            parts.append(state->project.name);
        const std::optional<Time> &synced = state->project.marks.syncedAt;
        parts.append(synced ? Tr::tr("Synced %1").arg(ageText(*synced, m_workspace.now())) : Tr::tr("Not synced yet"));
        parts.append(Tr::tr("%Ln run(s) stored", nullptr, int(state->storedRuns)));
    }
    if (status.progress)
        parts.append(status.progress->text() + u'…');
    else if (status.report && !status.report->problems.empty())
        parts.append(Tr::tr("the last sync was incomplete"));
    m_state->setText(dotted(parts));

    const std::optional<Quota> quota = status.quota();
    m_quota->setToolTip(quota ? Tr::tr("The quota starts afresh at %1.").arg(dateTimeText(quota->reset)) : QString());
    if (service && service->isSample())
        m_quota->setText(Tr::tr("Sample project: all of its data is made up"));
    else if (service && quota)
        m_quota->setText(Tr::tr("%1: %2 of %3 requests left")
                             .arg(service->displayName(), numberText(quota->remaining), numberText(quota->limit)));
    else
        m_quota->clear();
}

} // namespace runboard
