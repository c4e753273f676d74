#pragma once

#include <QDBusVariant>
#include <QObject>
#include <optional>

namespace runboard {

/// Follows the desktop between light and dark. Qt 6.4 does not report the colour scheme, so it is read from the desktop
/// portal.
class ColourScheme : public QObject
{
    Q_OBJECT

public:
    ColourScheme();

signals:
    /// Absent where the desktop states no preference.
    void changed(std::optional<bool> isDark);

private slots:
    void onPortalSetting(const QString &group, const QString &key, const QDBusVariant &value);
};

} // namespace runboard
