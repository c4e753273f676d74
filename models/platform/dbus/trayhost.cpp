#include "models/platform/trayhost.h"

#include "models/domain/base/text.h"
#include "models/domain/base/timestamps.h"
#include "models/platform/dbus/sessionbus.h"

#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QTimer>

namespace runboard {

void awaitTrayHost(std::chrono::milliseconds patience, QObject *context, const std::function<void()> &then)
{
    constexpr auto interval = 200ms;
    if (patience <= 0ms || !hasSessionBus())
        return then();
    const QString watcher = u"org.kde.StatusNotifierWatcher"_s;
    QDBusMessage question = QDBusMessage::createMethodCall(watcher, u"/StatusNotifierWatcher"_s,
                                                           u"org.freedesktop.DBus.Properties"_s, u"Get"_s);
    question << watcher << u"IsStatusNotifierHostRegistered"_s;
    question.setAutoStartService(false);
    auto *call = new QDBusPendingCallWatcher(QDBusConnection::sessionBus().asyncCall(question, 1000), context);
    QObject::connect(call, &QDBusPendingCallWatcher::finished, context, [=] {
        call->deleteLater();
        if (const QDBusPendingReply<QVariant> reply = *call; reply.isValid() && reply.value().toBool())
            then();
        else
            QTimer::singleShot(interval, context, [=] { awaitTrayHost(patience - interval, context, then); });
    });
}

} // namespace runboard
