#pragma once

#include <QDBusVariant>
#include <QObject>

namespace runboard {

/// Gives the application its style, font and palette, and follows the desktop between light and dark.
/// Qt 6.4 does not report the colour scheme, so it is read from the desktop portal.
class Appearance : public QObject
{
    Q_OBJECT

public:
    enum class Scheme { System, Light, Dark };

    explicit Appearance(Scheme scheme);

    void setScheme(Scheme scheme);

private slots:
    void onPortalSetting(const QString &group, const QString &key, const QDBusVariant &value);

private:
    void followPortal();

    /// What the platform's own palette was, for a desktop that states no preference.
    bool m_platformIsDark;
    bool m_desktopIsDark = m_platformIsDark;
    Scheme m_scheme = Scheme::System;
};

} // namespace runboard
