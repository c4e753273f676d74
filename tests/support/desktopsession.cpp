#include "tests/support/desktopsession.h"

#include "models/domain/base/text.h"
#include "tests/support/testing.h"

#include <QStandardPaths>

namespace runboard::test {
namespace {

constexpr int sessionPatience = 30'000;

/// With no services to start by itself, so that nothing of the machine's desktop joins in.
constexpr auto busConfiguration = R"(<busconfig><type>session</type><listen>unix:tmpdir=%1</listen>
<policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>)";

QString firstLineOf(QProcess &process)
{
    return QTest::qWaitFor([&] { return process.canReadLine(); }, sessionPatience)
        ? QString::fromUtf8(process.readLine().trimmed())
        : QString();
}

} // namespace

DesktopSession::DesktopSession(const QProcessEnvironment &environment)
    : m_environment(environment)
{
    for (const QString &variable : {u"HOME"_s, u"XDG_CONFIG_HOME"_s, u"XDG_RUNTIME_DIR"_s})
        m_environment.insert(variable, m_folder.path());
    m_environment.insert(u"NO_AT_BRIDGE"_s, u"1"_s);
}

DesktopSession::~DesktopSession()
{
    for (; !m_processes.empty(); m_processes.pop_back()) {
        m_processes.back().terminate();
        m_processes.back().waitForFinished(5000);
    }
}

QStringList DesktopSession::missingPrograms()
{
    QStringList programs =
        u"Xvfb dbus-daemon dbus-send dbus-monitor dunst dunstctl status-notifier-watcher gtk-sni-tray-standalone xdotool"_s
            .split(u' ');
    programs.removeIf([](const QString &program) { return !QStandardPaths::findExecutable(program).isEmpty(); });
    return programs;
}

bool DesktopSession::open()
{
    const QString display =
        firstLineOf(start(u"Xvfb"_s, u"-displayfd 1 -screen 0 1600x900x24 -nolisten tcp -noreset"_s.split(u' ')));
    m_environment.insert(u"DISPLAY"_s, u':' + display);
    writeFile(path(u"bus.conf"_s), QString::fromLatin1(busConfiguration).arg(m_folder.path()).toUtf8());
    const QString bus =
        firstLineOf(start(u"dbus-daemon"_s, {u"--config-file"_s, path(u"bus.conf"_s), u"--print-address"_s}));
    m_environment.insert(u"DBUS_SESSION_BUS_ADDRESS"_s, bus);
    if (display.isEmpty() || bus.isEmpty())
        return false;
    m_monitor = &start(u"dbus-monitor"_s, {u"--session"_s, u"interface=org.freedesktop.Notifications"_s});
    start(u"dunst"_s);
    return !firstLineOf(*m_monitor).isEmpty()
        && QTest::qWaitFor([this] { return run(u"dunstctl"_s, {u"is-paused"_s}).contains(u"false"); }, sessionPatience);
}

bool DesktopSession::addTray()
{
    start(u"status-notifier-watcher"_s);
    if (!QTest::qWaitFor([this] { return !trayProperty(u"ProtocolVersion"_s).isEmpty(); }, sessionPatience))
        return false;
    start(u"gtk-sni-tray-standalone"_s, {u"--top"_s, u"--beginning"_s, u"--size"_s, u"32"_s});
    return QTest::qWaitFor([this] { return trayProperty(u"IsStatusNotifierHostRegistered"_s).contains(u"true"); },
                           sessionPatience);
}

QProcess &DesktopSession::start(const QString &program, const QStringList &arguments)
{
    QProcess &process = m_processes.emplace_back();
    QProcessEnvironment environment = m_environment;
    // Only the program under test is kept from finding others.
    if (!program.contains(u'/'))
        environment.insert(u"PATH"_s, qEnvironmentVariable("PATH"));
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    return process;
}

QString DesktopSession::run(const QString &program, const QStringList &arguments)
{
    QProcess &process = start(program, arguments);
    process.waitForFinished(sessionPatience);
    const QByteArray output = process.readAllStandardOutput();
    m_processes.pop_back();
    return QString::fromUtf8(output);
}

QString DesktopSession::trayProperty(const QString &name)
{
    const QString watcher = u"org.kde.StatusNotifierWatcher"_s;
    return run(u"dbus-send"_s,
               {u"--session"_s, u"--print-reply"_s, u"--dest="_s + watcher, u"/StatusNotifierWatcher"_s,
                u"org.freedesktop.DBus.Properties.Get"_s, u"string:"_s + watcher, u"string:"_s + name});
}

QStringList DesktopSession::notifications()
{
    m_traffic += QString::fromUtf8(m_monitor->readAllStandardOutput());
    // The timeout is the last argument, so a call that has it has been read whole.
    return m_traffic.split(u"method call"_s).filter(u"member=Notify\n"_s).filter(u"\n   int32 "_s);
}

} // namespace runboard::test
