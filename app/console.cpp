#include "app/console.h"

#include "models/domain/text.h"

#include <QFileInfo>
#include <QSaveFile>

namespace runboard::console {

Done write(const QByteArray &bytes, const QString &path)
{
    const auto outcome = [&](bool written, const QFileDevice &file) -> Done {
        if (written)
            return {};
        return failure(Error::Kind::BadInput,
                       Tr::tr("Cannot write to %1 (%2). Check that the folder exists and is writable.")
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

void say(const QString &message)
{
    std::fputs((printable(message) + u'\n').toUtf8().constData(), stderr);
}

ExitStatus fail(const Error &error)
{
    say(u"runboard: "_s + error.message);
    const bool mayPass = error.isPassing() || error.kind == Error::Kind::Offline
        || error.kind == Error::Kind::RateLimited || error.kind == Error::Kind::Busy;
    return mayPass ? ExitStatus::Incomplete : ExitStatus::BadInput;
}

ExitStatus finish(const Done &done)
{
    return done ? ExitStatus::Done : fail(done.error());
}

} // namespace runboard::console
