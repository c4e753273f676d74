#include "tests/support/program.h"

#include "models/domain/base/text.h"
#include "tests/support/testing.h"

#include "tests/support/needs.h"
#include <QDir>
#include <QFile>
#include <QProcess>
#include <QStandardPaths>

namespace runboard::test {

namespace {

/// Some tests change it.
const QByteArray startingPath = qgetenv("PATH");

} // namespace

bool isInstalled(const char *program)
{
    return !QStandardPaths::findExecutable(QString::fromUtf8(program),
                                           QString::fromUtf8(startingPath).split(QDir::listSeparator()))
                .isEmpty();
}

Program::Program()
{
    for (const QString &variable : {u"DISPLAY"_s, u"WAYLAND_DISPLAY"_s, u"QT_QPA_PLATFORM"_s, u"RUNBOARD_WEBHOOK"_s})
        m_environment.remove(variable);
    // Windows finds the program's libraries by the path too.
    m_environment.insert(u"PATH"_s, isWindows() ? path() + u';' + QString::fromUtf8(startingPath) : path());
}

void Program::useToken(const QString &host, const QByteArray &token)
{
    m_environment.insert(u"GH_HOST"_s, host);
    m_environment.insert(u"GH_ENTERPRISE_TOKEN"_s, QString::fromUtf8(token));
}

void Program::enterClone(const QString &folder)
{
    m_workingFolder = folder;
    QFile::link(QStandardPaths::findExecutable(u"git"_s), path(u"git"_s));
}

void Program::start(QProcess &process, const QStringList &arguments) const
{
    process.setWorkingDirectory(m_workingFolder);
    process.setProcessEnvironment(m_environment);
    process.start(QString::fromUtf8(RUNBOARD_PROGRAM), QStringList{u"--data-dir"_s, path(u"data"_s)} + arguments);
}

Program::Exit Program::operator()(const QStringList &arguments) const
{
    QProcess process;
    start(process, arguments);
    const bool ended = process.waitForFinished(std::chrono::milliseconds(5min).count())
        && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

Json Program::report(const QStringList &arguments) const
{
    const Exit exit =
        (*this)(QStringList{u"report"_s, u"--format"_s, u"json"_s, u"--since"_s, u"2020-01-01"_s} + arguments);
    return must(Json::parse(exit.output.toUtf8()))["projects"].items().at(0);
}

} // namespace runboard::test
