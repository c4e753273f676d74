#pragma once

#include "models/domain/base/timestamps.h"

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

    /// Takes in what another process has changed.
    void reload() { m_file.sync(); }

    /// "system", "light" or "dark".
    QString theme() const;
    void setTheme(const QString &theme);
    QuietHours quietHours() const;
    void setQuietHours(const QuietHours &hours);
    bool isPaused() const;
    void setPaused(bool paused);
    bool isSilentAt(Time time) const { return isPaused() || quietHours().contain(time); }
    /// The hosts of which the user has been told that they reject the token.
    QStringList rejectingHosts() const;
    void setRejectingHosts(const QStringList &hosts);
    bool postsWeeklyDigest() const;
    void setPostsWeeklyDigest(bool posts);
    std::optional<Time> digestPostedAt() const;
    void setDigestPostedAt(Time time);

private:
    QSettings m_file;
};

} // namespace runboard
