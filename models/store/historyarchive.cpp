#include "models/store/historyarchive.h"

#include "models/domain/text.h"
#include "models/domain/wholefile.h"
#include "models/store/schema.h"

#include <QCryptographicHash>
#include <QFile>
#include <QtEndian>

namespace runboard::store {

namespace {

constexpr QByteArrayView archiveSignature = "RUNBOARD-HISTORY\n";
constexpr quint32 archiveBlockBytes = 1 << 20;

QByteArray bigEndian(quint32 number)
{
    QByteArray bytes(4, 0);
    qToBigEndian(number, bytes.data());
    return bytes;
}

/// The largest for bytes that are too few.
quint32 numberAtStartOf(const QByteArray &bytes)
{
    return bytes.size() < 4 ? UINT32_MAX : qFromBigEndian<quint32>(bytes.constData());
}

tl::unexpected<Error> fileFault(const QFile &file)
{
    return failure(Error::Kind::BadInput, Tr::tr("Cannot use %1: %2.").arg(file.fileName(), file.errorString()));
}

} // namespace

Done writeArchive(const QString &storeFile, const QString &path, const TransferProgress &progress)
{
    QFile store(storeFile);
    if (!store.open(QIODevice::ReadOnly))
        return fileFault(store);
    const auto produce = [&](const Output &output) -> Done {
        QCryptographicHash hash(QCryptographicHash::Sha256);
        const auto write = [&](const QByteArray &bytes) {
            hash.addData(bytes);
            output(bytes);
        };
        write(archiveSignature.toByteArray() + bigEndian(quint32(schema::currentVersion())));
        while (!store.atEnd()) {
            const QByteArray block = qCompress(store.read(archiveBlockBytes), 3);
            if (store.error() != QFile::NoError)
                return fileFault(store);
            write(bigEndian(quint32(block.size())) + block);
            if (!progress(double(store.pos()) / double(store.size())))
                return failure(Error::Kind::Cancelled);
        }
        write(bigEndian(0));
        output(hash.result());
        return {};
    };
    return writeWholeFile(produce, path);
}

Done readArchive(const QString &path, const QString &storeFile, const TransferProgress &progress)
{
    QFile file(path);
    QFile store(storeFile);
    if (!file.open(QIODevice::ReadOnly))
        return fileFault(file);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const auto read = [&](qint64 size) {
        QByteArray bytes = file.read(size);
        hash.addData(bytes);
        return bytes;
    };
    const auto damage =
        failure(Error::Kind::BadInput,
                Tr::tr("%1 is damaged or cut short, so nothing was imported. Export it again.").arg(path));
    if (read(archiveSignature.size()) != archiveSignature)
        return failure(Error::Kind::BadInput, Tr::tr("%1 is not a file that “runboard export” wrote.").arg(path));
    const quint32 format = numberAtStartOf(read(4));
    if (format > quint32(schema::currentVersion()))
        return format > UINT16_MAX
            ? damage
            : failure(Error::Kind::BadInput,
                      Tr::tr("%1 was written by a newer Runboard (format %2). Update Runboard to import it.")
                          .arg(path, QString::number(format)));
    if (!store.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        return fileFault(store);

    for (quint32 size = numberAtStartOf(read(4)); size > 0; size = numberAtStartOf(read(4))) {
        const QByteArray block = size <= 2 * archiveBlockBytes ? read(size) : QByteArray();
        const QByteArray bytes = numberAtStartOf(block) <= archiveBlockBytes ? qUncompress(block) : QByteArray();
        if (bytes.isEmpty() || bytes.size() > archiveBlockBytes)
            return damage;
        if (store.write(bytes) != bytes.size())
            return fileFault(store);
        if (!progress(double(file.pos()) / double(std::max<qint64>(1, file.size()))))
            return failure(Error::Kind::Cancelled);
    }
    return file.read(64) == hash.result() ? Done() : damage;
}

} // namespace runboard::store
