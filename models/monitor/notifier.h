#pragma once

#include "models/domain/notice.h"
#include "models/domain/settings.h"
#include "models/monitor/monitor.h"

namespace runboard {

/// Looks for news after each sync, and decides when the user hears it. What shows it is someone else's job.
class Notifier : public QObject
{
    Q_OBJECT

public:
    Notifier(Monitor &monitor, Settings &settings);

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
    std::vector<Notice> m_waiting;
    int m_looksUnderway = 0;
    /// What waits has piled up, over a start, a sleep or a silence, and goes as one digest.
    bool m_catchingUp = true;
    /// Ends the wait for other projects' syncs, and looks whether quiet hours are over.
    QTimer m_patience;
};

} // namespace runboard
