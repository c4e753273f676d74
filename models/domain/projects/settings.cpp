#include "models/domain/projects/settings.h"

#include "models/domain/base/text.h"

namespace runboard {

bool QuietHours::contain(Time time) const
{
    const QTime clock = toLocal(time).time();
    return enabled && (from <= to ? from <= clock && clock < to : from <= clock || clock < to);
}

Settings::Settings(const QString &path)
    : m_file(path, QSettings::IniFormat)
{
}

QString Settings::theme() const
{
    return m_file.value("window/theme", u"system"_s).toString().toLower();
}

void Settings::setTheme(const QString &theme)
{
    m_file.setValue("window/theme", theme);
}

QuietHours Settings::quietHours() const
{
    const auto time = [this](const char *key, QTime usual) {
        const QTime stored = QTime::fromString(m_file.value(key).toString(), Qt::ISODate);
        return stored.isValid() ? stored : usual;
    };
    return {m_file.value("notices/quiet").toBool(), time("notices/quietFrom", QuietHours().from),
            time("notices/quietTo", QuietHours().to)};
}

void Settings::setQuietHours(const QuietHours &hours)
{
    m_file.setValue("notices/quiet", hours.enabled);
    m_file.setValue("notices/quietFrom", hours.from.toString(Qt::ISODate));
    m_file.setValue("notices/quietTo", hours.to.toString(Qt::ISODate));
}

bool Settings::isPaused() const
{
    return m_file.value("notices/paused").toBool();
}

void Settings::setPaused(bool paused)
{
    m_file.setValue("notices/paused", paused);
}

QStringList Settings::rejectingHosts() const
{
    return m_file.value("notices/rejectingHosts").toStringList();
}

void Settings::setRejectingHosts(const QStringList &hosts)
{
    m_file.setValue("notices/rejectingHosts", hosts);
    m_file.sync();
}

bool Settings::postsWeeklyDigest() const
{
    return m_file.value("webhook/weeklyDigest", true).toBool();
}

void Settings::setPostsWeeklyDigest(bool posts)
{
    m_file.setValue("webhook/weeklyDigest", posts);
}

std::optional<Time> Settings::digestPostedAt() const
{
    return parseIsoTime(m_file.value("webhook/digestPostedAt").toString());
}

void Settings::setDigestPostedAt(Time time)
{
    m_file.setValue("webhook/digestPostedAt", isoText(time));
    m_file.sync();
}

} // namespace runboard
