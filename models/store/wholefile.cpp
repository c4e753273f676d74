#include "models/store/wholefile.h"

#include "models/domain/text.h"

#include <QFileInfo>
#include <QSaveFile>

namespace runboard {

Done writeWholeFile(const QByteArray &bytes, const QString &path)
{
    const auto outcome = [&](bool written, const QFileDevice &file) -> Done {
        if (written)
            return {};
        return failure(Error::Kind::BadInput,
                       Tr::tr("Cannot write to %1 (%2). Check that the folder exists, is writable and has room.")
                           .arg(path.isEmpty() ? Tr::tr("standard output") : path, file.errorString()));
    };
    // A device or a pipe cannot be replaced, only written to.
    if (const QFileInfo target(path); path.isEmpty() || (target.exists() && !target.isFile())) {
        QFile stream(path);
        const bool open =
            path.isEmpty() ? stream.open(stdout, QIODevice::WriteOnly) : stream.open(QIODevice::WriteOnly);
        return outcome(open && stream.write(bytes) == bytes.size() && stream.flush(), stream);
    }
    QSaveFile file(path);
    return outcome(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit(), file);
}

} // namespace runboard
