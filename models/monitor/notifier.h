#pragma once

#include "models/domain/projects/notice.h"
#include "models/domain/projects/settings.h"
#include "models/monitor/monitor.h"
#include "models/monitor/webhookposter.h"

namespace runboard {

/// Looks for news after each sync, and decides when the user hears it. It posts to the webhook, and leaves the rest of
/// the telling to others.
class Notifier : public QObject
{
    Q_OBJECT

public:
    Notifier(Monitor &monitor, Settings &settings, NoticeChannel channel = NoticeChannel::Desktop);

    WebhookPoster &poster() { return m_poster; }

    /// Passes on what is waiting, unless it is a time for silence. It is called by itself when that may have changed.
    void deliver();

signals:
    /// A digest belongs to no project.
    void noticed(const runboard::Notice &notice);

private:
    void onSynced(ProjectId id, const SyncReport &report);
    std::optional<Notice> tokenNotice(const Project &project, const SyncReport &report);

    Monitor &m_monitor;
    Settings &m_settings;
    NoticeChannel m_channel;
    WebhookPoster m_poster;
    std::map<ProjectId, std::vector<Notice>> m_waiting;
    /// The last serial numbers that were passed on, as a look that is under way does not know them.
    std::map<ProjectId, qint64> m_passedOn;
    int m_looksUnderway = 0;
    /// What waits has piled up, over a start, a sleep or a silence, and goes as one digest.
    bool m_catchingUp = true;
    /// Ends the wait for other projects' syncs, and looks whether quiet hours are over.
    QTimer m_patience;
};

} // namespace runboard
