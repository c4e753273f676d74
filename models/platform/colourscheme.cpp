#include "models/platform/colourscheme.h"

#include "models/domain/text.h"
#include "models/platform/sessionbus.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>

namespace runboard {

namespace {

constexpr auto appearanceGroup = "org.freedesktop.appearance"_L1;
constexpr auto schemeKey = "color-scheme"_L1;

} // namespace

ColourScheme::ColourScheme()
{
    if (!hasSessionBus())
        return;
    QDBusConnection bus = QDBusConnection::sessionBus();
    QDBusMessage read =
        QDBusMessage::createMethodCall(u"org.freedesktop.portal.Desktop"_s, u"/org/freedesktop/portal/desktop"_s,
                                       u"org.freedesktop.portal.Settings"_s, u"Read"_s);
    bus.connect(read.service(), read.path(), read.interface(), u"SettingChanged"_s, this,
                SLOT(onPortalSetting(QString, QString, QDBusVariant)));

    read << QString(appearanceGroup) << QString(schemeKey);
    connect(new QDBusPendingCallWatcher(bus.asyncCall(read), this), &QDBusPendingCallWatcher::finished, this,
            [this](QDBusPendingCallWatcher *call) {
                // Read wraps its answer twice.
                if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid())
                    onPortalSetting(appearanceGroup, schemeKey, reply.value().variant().value<QDBusVariant>());
                call->deleteLater();
            });
}

void ColourScheme::onPortalSetting(const QString &group, const QString &key, const QDBusVariant &value)
{
    enum Preference { None, Dark, Light };
    if (const uint preference = value.variant().toUInt(); group == appearanceGroup && key == schemeKey)
        emit changed(preference == None ? std::nullopt : std::optional(preference == Dark));
}

} // namespace runboard
