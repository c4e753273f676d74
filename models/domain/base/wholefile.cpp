#include "models/domain/base/wholefile.h"

#include "models/domain/base/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace runboard {

using namespace Qt::StringLiterals;

namespace {

bool liesInDataFolder(const QFileInfo &file)
{
    // The folder's own links are followed, so that no other name for it gets past.
    QString path = QDir(file.dir().canonicalPath()).filePath(file.fileName());
    for (QFileInfo entry(path); !entry.fileName().isEmpty() && entry.path() != path;
         entry.setFile(path = entry.path())) {
        if (QDir::match(dataFolderEntries(), entry.fileName()) && entry.dir().exists(u"runboard.sqlite"_s))
            return true;
    }
    return false;
}

bool isOwnFile(const QString &path)
{
    constexpr int mostLinks = 40;
    QFileInfo file(path);
    for (int links = 0; file.isSymLink() && !liesInDataFolder(file) && links < mostLinks; ++links)
        file.setFile(file.symLinkTarget());
    return liesInDataFolder(file) || liesInDataFolder(QFileInfo(QFileInfo(path).canonicalFilePath()));
}

} // namespace

QStringList dataFolderEntries()
{
    return {u"runboard.sqlite*"_s, u"settings.ini*"_s, u"cache"_s, u"window.*"_s, u"sync-*.lock"_s};
}

Done writeWholeFile(const std::function<Done(const Output &)> &produce, const QString &path)
{
    if (!path.isEmpty() && isOwnFile(path))
        return failure(Error::Kind::BadInput, Tr::tr("%1 is one of Runboard's own files. Name another.").arg(path));

    const auto fill = [&](QFileDevice &file, bool isOpen, const std::function<bool()> &finish) -> Done {
        bool isWhole = isOpen;
        const Output output = [&](const QByteArray &bytes) { isWhole = isWhole && file.write(bytes) == bytes.size(); };
        if (const Done produced = isOpen ? produce(output) : Done(); !produced || (isWhole && finish()))
            return produced;
        return failure(Error::Kind::BadInput,
                       Tr::tr("Cannot write to %1 (%2). Check that the folder exists, is writable and has room.")
                           .arg(path.isEmpty() ? Tr::tr("standard output") : path, file.errorString()));
    };
    // A device or a pipe cannot be replaced, only written to.
    if (const QFileInfo target(path); path.isEmpty() || (target.exists() && !target.isFile())) {
        QFile stream(path);
        return fill(stream,
                    path.isEmpty() ? stream.open(stdout, QIODevice::WriteOnly) : stream.open(QIODevice::WriteOnly),
                    [&] { return stream.flush(); });
    }
    QSaveFile file(path);
    return fill(file, file.open(QIODevice::WriteOnly), [&] { return file.commit(); });
}

Done writeWholeFile(const QByteArray &bytes, const QString &path)
{
    const auto produce = [&](const Output &output) {
        output(bytes);
        return Done();
    };
    return writeWholeFile(produce, path);
}

} // namespace runboard
