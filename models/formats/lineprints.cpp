#include "models/formats/lineprints.h"

#include <QtEndian>

#include <algorithm>

namespace runboard {
namespace {

bool isDecimalDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool isPartOfAWord(char byte)
{
    return isDecimalDigit(byte) || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

} // namespace

quint32 LinePrints::printOf(QByteArrayView line)
{
    // FNV-1a, as Qt's hashes change with its version and the processor.
    quint32 print = 2166136261U;
    const auto add = [&](char byte) { print = (print ^ quint8(byte)) * 16777619U; };
    for (const char *next = line.begin(); next != line.end();) {
        if (*next == '\x1b') {
            next = std::find_if(next, line.end() - 1,
                                [](char byte) { return isPartOfAWord(byte) && !isDecimalDigit(byte); })
                + 1;
            continue;
        }
        const char *const end = std::max(next + 1, std::find_if_not(next, line.end(), isPartOfAWord));
        const bool isInANumber =
            (next != line.begin() && *(next - 1) == '.') || (end != line.end() && (*end == '.' || *end == ':'));
        const std::string_view word(next, end);
        const bool isAStatus =
            word.size() == 3 && word >= "400" && word < "600" && !std::string_view(end, line.end()).starts_with(" ms");
        if ((word == "0" || (isAStatus && std::ranges::all_of(word, isDecimalDigit))) && !isInANumber)
            std::ranges::for_each(word, add);
        else if (std::any_of(next, end, isDecimalDigit)
                 && (isDecimalDigit(*next) || std::count_if(next, end, isDecimalDigit) > 4))
            add('1');
        else if (*next != ' ' && *next != '\t')
            std::for_each(next, end, add);
        next = end;
    }
    return print;
}

LinePrints::LinePrints(std::vector<quint32> prints)
    : m_prints(std::move(prints))
{
    std::ranges::sort(m_prints);
    m_prints.erase(std::ranges::unique(m_prints).begin(), m_prints.end());
    m_prints.shrink_to_fit();
}

LinePrints LinePrints::fromBytes(QByteArrayView bytes)
{
    std::vector<quint32> prints(size_t(bytes.size()) / sizeof(quint32));
    qFromLittleEndian<quint32>(bytes.data(), std::ssize(prints), prints.data());
    return LinePrints(std::move(prints));
}

QByteArray LinePrints::toBytes() const
{
    QByteArray bytes(qsizetype(m_prints.size() * sizeof(quint32)), Qt::Uninitialized);
    qToLittleEndian<quint32>(m_prints.data(), std::ssize(m_prints), bytes.data());
    return bytes;
}

bool LinePrints::contains(QByteArrayView line) const
{
    return std::ranges::binary_search(m_prints, printOf(line));
}

} // namespace runboard
