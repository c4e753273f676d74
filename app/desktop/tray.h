#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/domain/projects/notice.h"
#include "models/domain/projects/settings.h"
#include "models/monitor/monitor.h"

#include <QMenu>
#include <QSystemTrayIcon>

namespace runboard {

/// The icon in the tray and its menu.
class Tray : public QObject
{
    Q_OBJECT

public:
    Tray(Monitor &monitor, Settings &settings);

    /// A balloon, for a desktop with a tray but no notification service.
    void showMessage(const Notice &notice);
    void refresh();
    const QMenu &menu() const { return m_menu; }

signals:
    void openRequested();
    void projectRequested(runboard::ProjectId project, const std::optional<runboard::RunId> &run);
    void messageClicked(const runboard::Notice &notice);
    void pauseChanged();
    void quitRequested();

private:
    struct Line
    {
        QString text;
        ProjectId project{};
        std::optional<RunId> run;
        BranchHealth health{};

        bool operator==(const Line &) const = default;
    };

    std::vector<Line> currentLines() const;

    Monitor &m_monitor;
    Settings &m_settings;
    QMenu m_menu;
    QSystemTrayIcon m_icon;
    QAction *m_pause;
    /// What is on show. Each change is a message to the desktop, so nothing is set again unchanged.
    std::optional<BranchHealth> m_health;
    std::vector<Line> m_lines;
    QList<QAction *> m_lineActions;
    Notice m_lastMessage;
    QTimer m_ageing;
};

/// Each has a shape of its own, as well as a colour.
QIcon healthIcon(BranchHealth health);

} // namespace runboard
