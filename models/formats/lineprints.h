#pragma once

#include <QByteArray>

#include <vector>

namespace runboard {

/// Which lines a log has, as four bytes for each. Colour, spacing and the values of numbers and ids are left out, as
/// they differ from run to run, apart from a count of none and the status of a failed request.
class LinePrints
{
public:
    static quint32 printOf(QByteArrayView line);

    explicit LinePrints(std::vector<quint32> prints);
    static LinePrints fromBytes(QByteArrayView bytes);
    QByteArray toBytes() const;

    bool contains(QByteArrayView line) const;

private:
    /// Sorted, each once.
    std::vector<quint32> m_prints;
};

} // namespace runboard
