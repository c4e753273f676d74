#include "models/store/encoding/testpacking.h"

#include <QCborArray>
#include <array>
#include <cmath>

namespace runboard::packing {

namespace {

constexpr double durationStep = 1.07;

} // namespace

QByteArray packTestList(std::span<const qint64> ids)
{
    QByteArray bytes;
    for (qint64 previous = 0; const qint64 id : ids) {
        auto gap = quint64(id - std::exchange(previous, id));
        for (; gap >= 0x80; gap >>= 7)
            bytes.append(char(gap | 0x80));
        bytes.append(char(gap));
    }
    return bytes;
}

std::vector<qint64> unpackTestList(const QByteArray &bytes)
{
    std::vector<qint64> ids(size_t(bytes.size()));
    size_t count = 0;
    quint64 id = 0;
    for (int shift = 0; const char byte : bytes) {
        id += quint64(byte & 0x7f) << (shift & 63);
        shift = (byte & 0x80) != 0 ? shift + 7 : 0;
        if (shift == 0)
            ids[count++] = qint64(id);
    }
    ids.resize(count);
    return ids;
}

QByteArray packDurations(std::span<const std::optional<Milliseconds>> durations)
{
    QByteArray codes;
    for (const std::optional<Milliseconds> &duration : durations)
        codes.append(
            char(!duration ? 0
                     : *duration <= 0ms
                     ? 1
                     : std::min(255, 2 + qRound(std::log(double(duration->count())) / std::log(durationStep)))));
    return qCompress(codes);
}

std::vector<std::optional<Milliseconds>> unpackDurations(const QByteArray &bytes)
{
    static const auto values = [] {
        std::array<std::optional<Milliseconds>, 256> table{std::nullopt, 0ms};
        for (size_t code = 2; code < table.size(); ++code)
            table[code] = Milliseconds(qRound64(std::pow(durationStep, double(code - 2))));
        return table;
    }();
    const QByteArray codes = qUncompress(bytes);
    std::vector<std::optional<Milliseconds>> durations(size_t(codes.size()));
    std::ranges::transform(codes, durations.begin(), [](char code) { return values[quint8(code)]; });
    return durations;
}

QByteArray packTroubles(std::span<const TestCase> tests)
{
    QCborArray entries;
    for (const TestCase &test : tests)
        entries.append(QCborArray{test.name, int(test.state), test.message, test.isListedAsPassedLater});
    return qCompress(entries.toCborValue().toCbor());
}

std::vector<TestCase> unpackTroubles(const QByteArray &bytes)
{
    const QCborArray entries = QCborValue::fromCbor(qUncompress(bytes)).toArray();
    std::vector<TestCase> tests;
    for (const QCborValue entry : entries)
        tests.push_back({entry[0].toString(), TestCase::State(entry[1].toInteger()), entry[2].toString(), std::nullopt,
                         entry[3].toBool()});
    return tests;
}

} // namespace runboard::packing
