#pragma once

#include <QByteArrayView>

#include <QByteArray>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

namespace runboard::recovery {

/// A record of an SQLite file, whichever table or index it belongs to.
struct ScannedRecord
{
    struct Text
    {
        QByteArray utf8;
    };
    using Value = std::variant<std::monostate, qint64, Text, QByteArray>;

    /// Absent in an index, and in a table without rowid.
    std::optional<qint64> rowid;
    std::vector<Value> values;
};

/// Visits every record on every intact page that is in use. It follows no b-tree, so a lost page costs only its own
/// rows, where SQL would lose all below it, or the whole file with its header. The format is that of
/// https://sqlite.org/fileformat2.html. The library that Debian ships lacks SQLite's own recovery extension.
void scanPages(QByteArrayView file, const std::function<void(const ScannedRecord &)> &visit);

} // namespace runboard::recovery
