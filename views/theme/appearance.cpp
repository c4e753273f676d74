#include "views/theme/appearance.h"

#include "models/credentials/sessionbus.h"
#include "models/domain/text.h"
#include "views/theme/flatstyle.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QFontDatabase>
#include <QToolTip>

namespace runboard {
namespace {

constexpr auto appearanceGroup = "org.freedesktop.appearance"_L1;
constexpr auto schemeKey = "color-scheme"_L1;

} // namespace

Appearance::Appearance(Scheme scheme)
    : m_platformIsDark(&Theme::of(QApplication::palette()) == &Theme::dark())
{
    QApplication::setStyle(new FlatStyle);
    // "Sans Serif" is what Qt says when the desktop has chosen no font.
    if (QApplication::font().family() == u"Sans Serif" && QFontDatabase::hasFamily(u"Inter"_s))
        QApplication::setFont(QFont(u"Inter"_s, 10));
    setScheme(scheme);
    if (hasSessionBus())
        followPortal();
}

void Appearance::followPortal()
{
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

void Appearance::onPortalSetting(const QString &group, const QString &key, const QDBusVariant &value)
{
    enum Preference { None, Dark, Light };
    if (group != appearanceGroup || key != schemeKey)
        return;
    const uint preference = value.variant().toUInt();
    m_desktopIsDark = preference == None ? m_platformIsDark : preference == Dark;
    setScheme(m_scheme);
}

void Appearance::setScheme(Scheme scheme)
{
    m_scheme = scheme;
    const bool dark = scheme == Scheme::System ? m_desktopIsDark : scheme == Scheme::Dark;
    const QPalette palette = (dark ? Theme::dark() : Theme::light()).palette();
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace runboard
