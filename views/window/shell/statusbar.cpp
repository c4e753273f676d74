#include "views/window/shell/statusbar.h"

#include "views/drawing/theme.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

StatusBar::StatusBar(Session &session)
    : Bar(Qt::TopEdge)
    , m_session(session)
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
    connect(&session, &Session::scopeChanged, this, &StatusBar::refresh);
    connect(&session.requests(), &ServiceRequests::statusChanged, this, &StatusBar::refresh);
    connect(&session.queries(), &Queries::progressChanged, this, &StatusBar::refresh);
    connect(m_addToken, &QPushButton::clicked, this, &StatusBar::tokenRequested);
}

void StatusBar::refresh()
{
    const ProjectState *state = m_session.currentProject();
    const SyncStatus status = state ? m_session.requests().status(state->project.id) : SyncStatus();
    m_addToken->setVisible(status.report && status.report->anonymous);

    QStringList parts;
    if (state) {
        if (m_session.selection().allProjects)
            parts.append(state->project.name);
        const std::optional<Time> &synced = state->project.marks.syncedAt;
        parts.append(synced ? Tr::tr("Synced %1").arg(ageText(*synced, m_session.now())) : Tr::tr("Not synced yet"));
        parts.append(Tr::tr("%Ln runs stored", nullptr, int(state->storedRuns)));
    }
    if (status.progress)
        parts.append(status.progress->text() + u'…');
    else if (status.report && !status.report->problems.empty())
        parts.append(Tr::tr("the last sync was incomplete"));
    if (const std::optional<IndexProgress> &indexing = m_session.queries().progress())
        parts.append(printable(indexing->text()) + u'…');
    m_state->setText(dotted(parts));

    const std::optional<Quota> quota = status.quota();
    m_quota->setToolTip(quota ? Tr::tr("The quota is reset at %1.").arg(dateTimeText(quota->reset)) : QString());
    if (state && state->project.abilities.isSample)
        m_quota->setText(Tr::tr("Sample project: all of its data is made up"));
    else if (state && quota)
        m_quota->setText(
            Tr::tr("%1: %2 of %3 requests left")
                .arg(state->project.abilities.serviceName, numberText(quota->remaining), numberText(quota->limit)));
    else
        m_quota->clear();
}

} // namespace runboard
