#include "tests/support/patches.h"

#include "models/domain/base/text.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace runboard::test {

Deprecation deprecated(const QString &subject)
{
    return {.key = subject, .subject = subject, .facts = deprecationFacts(subject, {})};
}

QMap<QString, QByteArray> appliedByGit(const QMap<QString, QByteArray> &files, const QByteArray &diff)
{
    const QTemporaryDir folder;
    for (const auto [path, bytes] : files.asKeyValueRange()) {
        QDir(folder.path()).mkpath(QFileInfo(path).path());
        writeFile(folder.filePath(path), bytes);
    }
    QProcess git;
    git.setWorkingDirectory(folder.path());
    git.start(u"git"_s, {u"-c"_s, u"core.autocrlf=false"_s, u"apply"_s, u"--whitespace=nowarn"_s, u"--allow-empty"_s});
    git.write(diff);
    git.closeWriteChannel();
    QMap<QString, QByteArray> applied;
    for (const QString &path : git.waitForFinished() && git.exitCode() == 0 ? files.keys() : QStringList())
        applied.insert(path, contentsOf(folder.filePath(path)));
    return applied;
}

} // namespace runboard::test
