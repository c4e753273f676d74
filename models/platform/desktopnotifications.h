#pragma once

#include "models/domain/notice.h"

#include <QObject>

namespace runboard {

/// The desktop's own notification service. Unlike Qt's tray messages, it works without a tray and carries an action.
class DesktopNotifications : public QObject
{
    Q_OBJECT

public:
    DesktopNotifications();

    void show(const Notice &notice);

signals:
    void clicked(const runboard::Notice &notice);
    /// There is no such service, or it failed.
    void undelivered(const runboard::Notice &notice);

private slots:
    void onAction(uint id, const QString &action);

private:
    void send(const Notice &notice, bool readsMarkup);

    /// By the service's id. They stay after they close, as some desktops keep them clickable in a history.
    std::map<uint, Notice> m_shown;
};

} // namespace runboard
