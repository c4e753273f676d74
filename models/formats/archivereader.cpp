#include "models/formats/archivereader.h"

#include "models/domain/base/text.h"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <memory>

namespace runboard {
namespace {

constexpr qint64 mostArchivedFiles = 200'000;
/// In a .tar.gz, even a file that is skipped has to be unpacked.
constexpr qint64 maxSkippedBytes = qint64(2) << 30;

} // namespace

Done forEachArchivedFile(const QByteArray &bytes, const QString &name,
                         const std::function<bool(const QString &)> &wanted,
                         const std::function<void(const QString &, const QByteArray &)> &visit, qint64 maxFileBytes)
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    const auto damaged = [&] {
        return failure(Error::Kind::BadInput,
                       Tr::tr("it is damaged (%1)").arg(QString::fromUtf8(archive_error_string(reader.get()))));
    };
    archive_read_support_filter_gzip(reader.get());
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                               archive_read_support_format_raw, archive_read_support_format_empty})
        support(reader.get());
    if (archive_read_open_memory(reader.get(), bytes.constData(), size_t(bytes.size())) != ARCHIVE_OK)
        return damaged();

    qint64 total = 0;
    qint64 skipped = 0;
    archive_entry *entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN)
            return damaged();
        const bool isBare = archive_format(reader.get()) == ARCHIVE_FORMAT_RAW;
        const QString path = isBare ? name : QString::fromUtf8(archive_entry_pathname_utf8(entry));
        const bool isSkipped = !isBare && !wanted(path);
        if (isSkipped && archive_filter_count(reader.get()) > 1)
            skipped += std::clamp<qint64>(archive_entry_size(entry), 0, maxSkippedBytes + 1);
        if (archive_file_count(reader.get()) > mostArchivedFiles || skipped > maxSkippedBytes)
            return failure(Error::Kind::BadInput,
                           Tr::tr("it is past the limit of %1 files or %2 GB")
                               .arg(numberText(mostArchivedFiles), numberText(maxSkippedBytes >> 30)));
        if (isSkipped)
            continue;

        QByteArray contents;
        std::array<char, 1 << 16> block{};
        for (la_ssize_t size = 0; (size = archive_read_data(reader.get(), block.data(), block.size())) != 0;
             total += size) {
            if (size < 0)
                return damaged();
            if (contents.size() + size > maxFileBytes || total + size > maxUnpackedBytes) {
                return failure(Error::Kind::BadInput,
                               Tr::tr("unpacked, it is past the limit of %1 MB a file or %2 MB in all")
                                   .arg(maxFileBytes >> 20)
                                   .arg(maxUnpackedBytes >> 20));
            }
            contents.append(block.data(), size);
        }
        visit(path, contents);
    }
    return {};
}

} // namespace runboard
