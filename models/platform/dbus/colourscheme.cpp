#include "models/platform/colourscheme.h"

#include "models/domain/base/text.h"
#include "models/platform/dbus/sessionbus.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>
#include <QDBusVariant>

namespace runboard {

constexpr auto appearanceGroup = "org.freedesktop.appearance"_L1;
constexpr auto schemeKey = "color-scheme"_L1;

/// QtDBus delivers a signal only to a slot.
class PortalListener : public QObject
{
    Q_OBJECT

public:
    PortalListener(SchemeReceiver receive, QObject *parent)
        : QObject(parent)
        , m_receive(std::move(receive))
    {
    }

public slots:
    void onSetting(const QString &group, const QString &key, const QDBusVariant &value)
    {
        enum Preference { None, Dark, Light };
        if (const uint preference = value.variant().toUInt(); group == appearanceGroup && key == schemeKey)
            m_receive(preference == None ? std::nullopt : std::optional(preference == Dark));
    }

private:
    SchemeReceiver m_receive;
};

void followColourScheme(QObject *context, const SchemeReceiver &receive)
{
    if (!hasSessionBus())
        return;
    auto *listener = new PortalListener(receive, context);
    QDBusConnection bus = QDBusConnection::sessionBus();
    QDBusMessage read =
        QDBusMessage::createMethodCall(u"org.freedesktop.portal.Desktop"_s, u"/org/freedesktop/portal/desktop"_s,
                                       u"org.freedesktop.portal.Settings"_s, u"Read"_s);
    bus.connect(read.service(), read.path(), read.interface(), u"SettingChanged"_s, listener,
                SLOT(onSetting(QString, QString, QDBusVariant)));

    read << QString(appearanceGroup) << QString(schemeKey);
    auto *call = new QDBusPendingCallWatcher(bus.asyncCall(read), listener);
    QObject::connect(call, &QDBusPendingCallWatcher::finished, listener, [call, listener] {
        // Read wraps its answer twice.
        if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid())
            listener->onSetting(appearanceGroup, schemeKey, reply.value().variant().value<QDBusVariant>());
        call->deleteLater();
    });
}

} // namespace runboard

#include "colourscheme.moc"
