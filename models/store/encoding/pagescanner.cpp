#include "models/store/encoding/pagescanner.h"

#include <bit>
#include <set>
#include <utility>

namespace runboard::recovery {

namespace {

constexpr qsizetype fileHeaderBytes = 100;
constexpr qsizetype usualPageBytes = 4096;

enum PageType : quint8 { IndexInterior = 2, IndexLeaf = 10, TableLeaf = 13 };

/// Reads big-endian numbers. Past the end it gives zeros, and remembers that.
struct ByteCursor
{
    QByteArrayView bytes;
    qsizetype at = 0;
    bool hasOverrun = false;

    QByteArrayView take(qint64 count)
    {
        hasOverrun = hasOverrun || count < 0 || at < 0 || count > bytes.size() - at;
        return hasOverrun ? QByteArrayView() : bytes.sliced(std::exchange(at, at + count), count);
    }

    quint64 number(int size)
    {
        quint64 value = 0;
        for (const char byte : take(size))
            value = value << 8 | quint8(byte);
        return value;
    }

    qint64 varint()
    {
        quint64 value = 0;
        for (int count = 0; count < 8; ++count) {
            const quint64 byte = number(1);
            value = value << 7 | (byte & 0x7f);
            if (byte < 0x80)
                return qint64(value);
        }
        return qint64(value << 8 | number(1));
    }
};

/// Absent if it is malformed, or has a real number, which no table of ours does.
std::optional<std::vector<ScannedRecord::Value>> recordValues(QByteArrayView payload)
{
    ByteCursor header{payload};
    ByteCursor body{payload, header.varint()};
    std::vector<ScannedRecord::Value> values;
    for (const qsizetype end = body.at; header.at < end && !header.hasOverrun;) {
        const qint64 type = header.varint();
        if (type == 0) {
            values.emplace_back();
        } else if (type > 0 && type <= 6) {
            const int size = type == 6 ? 8 : type == 5 ? 6 : int(type);
            const int unused = 64 - 8 * size;
            values.emplace_back(qint64(body.number(size) << unused) >> unused);
        } else if (type == 8 || type == 9) {
            values.emplace_back(type - 8);
        } else if (type >= 12) {
            const QByteArray bytes = body.take((type - 12) / 2).toByteArray();
            values.push_back(type % 2 == 0 ? ScannedRecord::Value(bytes) : ScannedRecord::Text{bytes});
        } else {
            return std::nullopt;
        }
    }
    return header.hasOverrun || body.hasOverrun || body.at != payload.size() ? std::nullopt
                                                                             : std::optional(std::move(values));
}

class PageFile
{
public:
    explicit PageFile(QByteArrayView bytes)
        : m_bytes(bytes)
        , m_hasHeader(bytes.startsWith("SQLite format 3"))
    {
        const quint64 stated = ByteCursor{bytes, 16}.number(2);
        if (m_hasHeader && stated >= 512 && std::has_single_bit(stated))
            m_pageBytes = qsizetype(stated);
    }

    qint64 pageCount() const { return m_bytes.size() / m_pageBytes; }

    /// From 1. Empty past the end.
    QByteArrayView page(qint64 number) const
    {
        return number >= 1 && number <= pageCount() ? m_bytes.sliced((number - 1) * m_pageBytes, m_pageBytes)
                                                    : QByteArrayView();
    }

    /// They may still hold rows that were deleted.
    std::set<qint64> freePages() const
    {
        std::set<qint64> pages;
        for (auto trunk = qint64(m_hasHeader ? ByteCursor{m_bytes, 32}.number(4) : 0);
             trunk > 0 && pages.insert(trunk).second;) {
            ByteCursor list{page(trunk)};
            trunk = qint64(list.number(4));
            for (quint64 left = list.number(4); left > 0 && !list.hasOverrun; --left)
                pages.insert(qint64(list.number(4)));
        }
        return pages;
    }

    std::optional<ScannedRecord> recordAt(ByteCursor cell, PageType type) const
    {
        if (type == IndexInterior)
            cell.take(4);
        const qint64 size = cell.varint();
        const std::optional<qint64> rowid = type == TableLeaf ? std::optional(cell.varint()) : std::nullopt;
        if (size <= 0 || size > m_bytes.size())
            return std::nullopt;

        const qint64 mostLocal = type == TableLeaf ? m_pageBytes - 35 : (m_pageBytes - 12) * 64 / 255 - 23;
        const qint64 leastLocal = (m_pageBytes - 12) * 32 / 255 - 23;
        const qint64 remainder = leastLocal + (size - leastLocal) % (m_pageBytes - 4);
        QByteArray payload = cell.take(size <= mostLocal            ? size
                                           : remainder <= mostLocal ? remainder
                                                                    : leastLocal)
                                 .toByteArray();
        for (auto next = qint64(payload.size() < size ? cell.number(4) : 0); payload.size() < size;) {
            ByteCursor overflow{page(next)};
            next = qint64(overflow.number(4));
            payload += overflow.take(std::min(size - payload.size(), m_pageBytes - 4));
            if (overflow.hasOverrun)
                return std::nullopt;
        }
        std::optional<std::vector<ScannedRecord::Value>> values =
            cell.hasOverrun ? std::nullopt : recordValues(payload);
        return values ? std::optional(ScannedRecord{rowid, std::move(*values)}) : std::nullopt;
    }

private:
    QByteArrayView m_bytes;
    bool m_hasHeader;
    qsizetype m_pageBytes = usualPageBytes;
};

} // namespace

void scanPages(QByteArrayView file, const std::function<void(const ScannedRecord &)> &visit)
{
    const PageFile pages(file);
    const std::set<qint64> free = pages.freePages();
    for (qint64 number = 1; number <= pages.pageCount(); ++number) {
        ByteCursor header{pages.page(number), number == 1 ? fileHeaderBytes : 0};
        const auto type = PageType(header.number(1));
        if (free.contains(number) || (type != IndexInterior && type != IndexLeaf && type != TableLeaf))
            continue;
        header.take(2);
        quint64 cells = header.number(2);
        header.take(type == IndexInterior ? 7 : 3);
        for (; cells > 0 && !header.hasOverrun; --cells) {
            if (const std::optional<ScannedRecord> record =
                    pages.recordAt({header.bytes, qsizetype(header.number(2))}, type))
                visit(*record);
        }
    }
}

} // namespace runboard::recovery
