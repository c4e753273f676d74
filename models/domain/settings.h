#pragma once

#include "models/domain/timestamps.h"

#include <QSettings>

namespace runboard {

/// In local time. They may span midnight.
struct QuietHours
{
    bool enabled = false;
    QTime from{22, 0};
    QTime to{7, 0};

    bool contain(Time time) const;
};

/// The settings that belong to no project.
class Settings
{
public:
    explicit Settings(const QString &path);

    /// "system", "light" or "dark".
    QString theme() const;
    void setTheme(const QString &theme);
    QuietHours quietHours() const;
    void setQuietHours(const QuietHours &hours);
    bool isPaused() const;
    void setPaused(bool paused);
    /// The hosts of which the user has been told that they reject the token.
    QStringList rejectingHosts() const;
    void setRejectingHosts(const QStringList &hosts);

private:
    QSettings m_file;
};

} // namespace runboard
