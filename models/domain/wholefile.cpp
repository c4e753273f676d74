#include "models/domain/wholefile.h"

#include "models/domain/text.h"

#include <QFileInfo>
#include <QSaveFile>

namespace runboard {

Done writeWholeFile(const std::function<Done(const Output &)> &produce, const QString &path)
{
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
