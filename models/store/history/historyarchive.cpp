#include "models/store/history/historyarchive.h"

#include "models/domain/base/text.h"
#include "models/domain/base/wholefile.h"
#include "models/store/schema.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QStorageInfo>
#include <QtEndian>

namespace runboard::store {

namespace {

constexpr QByteArrayView archiveSignature = "RUNBOARD-HISTORY\n";
constexpr quint32 archiveBlockBytes = 1 << 20;
constexpr qint64 mostUnpackedBytes = qint64(32) << 30;
/// Real stores pack to between a third and a tenth. A nearly empty one packs better, but is small.
constexpr qint64 highestPackingRatio = 100;
constexpr qint64 smallStoreBytes = qint64(16) << 20;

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

tl::unexpected<Error> damageIn(const QString &path)
{
    return failure(Error::Kind::BadInput,
                   Tr::tr("%1 is damaged or cut short, so nothing was imported. Export it again.").arg(path));
}

/// Gives `use` each block of the file, still packed, and checks the checksum at the end. `path` is for messages.
Done forEachBlock(QFile &file, const QString &path, const std::function<Done(const QByteArray &)> &use)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const auto read = [&](qint64 size) {
        QByteArray bytes = file.read(size);
        hash.addData(bytes);
        return bytes;
    };
    file.seek(0);
    if (read(archiveSignature.size()) != archiveSignature)
        return failure(Error::Kind::BadInput, Tr::tr("%1 is not a file that “runboard export” wrote.").arg(path));
    const quint32 format = numberAtStartOf(read(4));
    if (format > UINT16_MAX)
        return damageIn(path);
    if (format > quint32(schema::currentVersion()))
        return failure(Error::Kind::BadInput,
                       Tr::tr("%1 was written by a newer Runboard (format %2). Update Runboard to import it.")
                           .arg(path, QString::number(format)));

    for (quint32 size = numberAtStartOf(read(4)); size > 0; size = numberAtStartOf(read(4))) {
        const QByteArray block = size <= 2 * archiveBlockBytes ? read(size) : QByteArray();
        if (numberAtStartOf(block) > archiveBlockBytes)
            return damageIn(path);
        if (Done used = use(block); !used)
            return used;
    }
    return file.read(64) == hash.result() ? Done() : damageIn(path);
}

/// Unpacks nothing. Each block says how large it is, and unpacking holds it to that.
Done verifyArchive(QFile &file, const QString &path, const QString &storeFile)
{
    const qint64 limit = std::clamp(file.size() * highestPackingRatio, smallStoreBytes, mostUnpackedBytes);
    qint64 unpacked = 0;
    Done read = forEachBlock(file, path, [&](const QByteArray &block) -> Done {
        unpacked += numberAtStartOf(block);
        if (unpacked <= limit)
            return {};
        return failure(
            Error::Kind::BadInput,
            Tr::tr("%1 would unpack to more than the limit of 32 GB or of 100 times its size, so nothing was imported.")
                .arg(path));
    });
    const qint64 room = QStorageInfo(QFileInfo(storeFile).path()).bytesAvailable();
    if (read && room >= 0 && room < unpacked)
        return failure(Error::Kind::Storage,
                       Tr::tr("%1 needs %2 MB of free space in the data folder, so nothing was imported.")
                           .arg(path, numberText((unpacked >> 20) + 1)));
    return read;
}

/// A pipe cannot be read twice.
Done spool(QFile &pipe, QFile &copy)
{
    if (!copy.open(QIODevice::ReadWrite))
        return fileFault(copy);
    for (QByteArray bytes = pipe.read(archiveBlockBytes); !bytes.isEmpty() && copy.pos() < mostUnpackedBytes;
         bytes = pipe.read(archiveBlockBytes)) {
        if (copy.write(bytes) != bytes.size())
            return fileFault(copy);
        if (copy.pos() == bytes.size() && !bytes.startsWith(archiveSignature))
            break;
    }
    return {};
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
    QFile given(path);
    QFile copy(storeFile + QStringLiteral(".packed"));
    if (!given.open(QIODevice::ReadOnly))
        return fileFault(given);
    QFile &file = given.isSequential() ? copy : given;
    Done verified = (given.isSequential() ? spool(given, copy) : Done()).and_then([&] {
        return verifyArchive(file, path, storeFile);
    });
    if (!verified)
        return verified;

    QFile store(storeFile);
    if (!store.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        return fileFault(store);
    return forEachBlock(file, path, [&](const QByteArray &block) -> Done {
        const QByteArray bytes = qUncompress(block);
        if (bytes.isEmpty() || bytes.size() != qsizetype(numberAtStartOf(block)))
            return damageIn(path);
        if (store.write(bytes) != bytes.size())
            return fileFault(store);
        return progress(double(file.pos()) / double(file.size())) ? Done() : failure(Error::Kind::Cancelled);
    });
}

} // namespace runboard::store
