#pragma once

#include <QProcess>
#include <QTemporaryDir>

#include <list>

namespace runboard::test {

/// A display, a session bus and a notification daemon of its own, and if asked a tray. It ends what it started.
class DesktopSession
{
public:
    explicit DesktopSession(const QProcessEnvironment &environment);
    ~DesktopSession();

    /// The programs that it needs and that are not installed.
    static QStringList missingPrograms();

    [[nodiscard]] bool open();
    [[nodiscard]] bool addTray();
    QProcess &start(const QString &program, const QStringList &arguments = {});
    /// Its standard output, once it has ended.
    QString run(const QString &program, const QStringList &arguments);
    QString trayProperty(const QString &name);
    /// What has been sent to the notification service so far, a call an entry.
    QStringList notifications();
    QString path(const QString &name) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
    QProcessEnvironment m_environment;
    std::list<QProcess> m_processes;
    QProcess *m_monitor = nullptr;
    QString m_traffic;
};

} // namespace runboard::test
