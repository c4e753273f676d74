#include "tests/support/gitclone.h"

#include "models/domain/base/text.h"
#include "models/domain/base/wholefile.h"
#include <QDir>
#include <QFileInfo>
#include <QProcess>

namespace runboard::test {

GitClone::GitClone()
{
    git({u"init"_s, u"--initial-branch=main"_s});
    commit(u"README"_s, "A project.\n");
}

QString GitClone::git(const QStringList &arguments) const
{
    QProcess process;
    process.start(u"git"_s,
                  QStringList{u"-C"_s, path(), u"-c"_s, u"user.name=Test"_s, u"-c"_s,
                              u"user.email=test@example.invalid"_s, u"-c"_s, u"commit.gpgSign=false"_s}
                      + arguments);
    if (!process.waitForFinished() || process.exitCode() != 0)
        qFatal("git failed: %s", process.readAllStandardError().constData());
    return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
}

QString GitClone::commit(const QString &file, const QByteArray &text) const
{
    QDir(path()).mkpath(QFileInfo(file).path());
    if (!writeWholeFile(text, m_folder.filePath(file)))
        qFatal("No temporary file");
    git({u"add"_s, u"--all"_s});
    git({u"commit"_s, u"--message"_s, file});
    return git({u"rev-parse"_s, u"HEAD"_s});
}

} // namespace runboard::test
