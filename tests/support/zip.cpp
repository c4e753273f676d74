#include "tests/support/zip.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace runboard::test {

QByteArray zipped(const QMap<QByteArray, QByteArray> &files)
{
    QByteArray bytes(1 << 20, '\0');
    size_t used = 0;
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
    archive_write_set_format_zip(writer.get());
    archive_write_open_memory(writer.get(), bytes.data(), size_t(bytes.size()), &used);
    for (const auto [path, contents] : files.asKeyValueRange()) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), path.constData());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_write_header(writer.get(), entry.get());
        archive_write_data(writer.get(), contents.constData(), size_t(contents.size()));
    }
    archive_write_close(writer.get());
    return bytes.first(qsizetype(used));
}

} // namespace runboard::test
