#pragma once

#include "models/formats/json.h"

#include <QProcessEnvironment>
#include <QTemporaryDir>

namespace runboard::test {

/// The built program, with a data directory of its own, no display and no gh.
class Program
{
public:
    struct Exit
    {
        int status = -1;
        QString output;
        QString messages;
    };

    Program();

    void useToken(const QString &host, const QByteArray &token);
    void setVariable(const QString &name, const QString &value) { m_environment.insert(name, value); }
    /// It runs there from now on, with git on its path.
    void enterClone(const QString &folder);
    const QProcessEnvironment &environment() const { return m_environment; }
    void start(QProcess &process, const QStringList &arguments) const;
    Exit operator()(const QStringList &arguments) const;
    /// The first project of the JSON report.
    Json report(const QStringList &arguments = {}) const;
    QString path(const QString &name = {}) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
    QString m_workingFolder;
    QProcessEnvironment m_environment = QProcessEnvironment::systemEnvironment();
};

} // namespace runboard::test
