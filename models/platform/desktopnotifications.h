#pragma once

#include "models/domain/projects/notice.h"

#include <QObject>
#include <memory>

namespace runboard {

/// The desktop's own notification service. Unlike Qt's tray messages, it works without a tray and carries an action.
class DesktopNotifications : public QObject
{
    Q_OBJECT

public:
    /// The one of this platform. Where there is none, every notice comes back as undelivered.
    static std::unique_ptr<DesktopNotifications> create();

    virtual void show(const Notice &notice) { emit undelivered(notice); }

signals:
    void clicked(const runboard::Notice &notice);
    /// There is no such service, or it failed.
    void undelivered(const runboard::Notice &notice);
};

} // namespace runboard
