#include "models/index/engine/packer.h"

#include "models/index/engine/indexfile.h"
#include "models/index/engine/packedfields.h"

#include <QtEndian>

namespace runboard::indexing {

namespace {

constexpr qsizetype checksumSize = sizeof(quint32);

quint32 checksumOf(QByteArrayView bytes)
{
    return quint32(qHashBits(bytes.data(), size_t(bytes.size())));
}

} // namespace

void Packer::putNumber(qint64 number)
{
    // Zigzag encoding, so that small negative numbers are short too.
    quint64 bits = (quint64(number) << 1) ^ quint64(number >> 63);
    for (; bits >= 0x80; bits >>= 7)
        m_bytes.push_back(char(bits | 0x80));
    m_bytes.push_back(char(bits));
}

qint64 Unpacker::takeNumber()
{
    quint64 bits = 0;
    for (int shift = 0; m_next < m_end && shift < 64; shift += 7) {
        const auto byte = quint8(*m_next++);
        bits |= quint64(byte & 0x7f) << shift;
        if (byte < 0x80)
            return qint64((bits >> 1) ^ (0 - (bits & 1)));
    }
    throwDamaged();
}

void Packer::put(JobId id)
{
    put(quint64(id) - std::exchange(m_lastJob, quint64(id)));
}

void Unpacker::get(JobId &id)
{
    id = JobId(m_lastJob += take<quint64>());
}

void Packer::put(const QString &text)
{
    if (m_inlineDepth == 0)
        return putNumber(m_idOf(text));
    const QByteArray utf8 = text.toUtf8();
    put(utf8.size());
    m_bytes.append(utf8.constData(), size_t(utf8.size()));
}

void Unpacker::get(QString &text)
{
    const qint64 number = takeNumber();
    if (m_inlineDepth == 0) {
        text = m_textOf(number);
    } else if (number > 0) {
        if (number > m_end - m_next)
            throwDamaged();
        text = QString::fromUtf8(std::exchange(m_next, m_next + number), number);
    }
}

void Packer::put(const Histogram &histogram)
{
    put(histogram.bars().size());
    for (Seconds previous{}; const auto &[value, count] : histogram.bars()) {
        put(value - std::exchange(previous, value));
        put(count);
    }
}

void Unpacker::get(Histogram &histogram)
{
    std::vector<Histogram::Bar> bars(take<size_t>());
    for (Seconds value{}; Histogram::Bar & bar : bars)
        bar = {value += take<Seconds>(), takeNumber()};
    histogram = Histogram(std::move(bars));
}

void Packer::put(const RunHeader &run)
{
    const qsizetype count = m_mentioned.size();
    const qsizetype place = m_mentioned.value(run.id.value, count);
    put(place);
    if (place < count)
        return;
    m_mentioned.insert(run.id.value, place);
    put(Fields<RunHeader>::of(run));
}

void Unpacker::get(RunHeader &run)
{
    if (const auto place = take<size_t>(); place < m_mentioned.size()) {
        run = m_mentioned[place];
        return;
    }
    auto fields = Fields<RunHeader>::of(run);
    get(fields);
    run.workflow = m_workflowNames.value(run.workflowId, run.workflow);
    m_mentioned.push_back(run);
}

QByteArray Packer::finish() const
{
    QByteArray bytes(m_bytes.data(), std::ssize(m_bytes));
    const quint32 checksum = checksumOf(bytes);
    return bytes.append(reinterpret_cast<const char *>(&checksum), checksumSize);
}

Unpacker::Unpacker(const QByteArray &bytes, TextReader &textOf, const QHash<QString, QString> &workflowNames)
    : m_next(bytes.constData())
    , m_end(m_next + std::max<qsizetype>(0, bytes.size() - checksumSize))
    , m_textOf(textOf)
    , m_workflowNames(workflowNames)
{
    if (bytes.size() < checksumSize || checksumOf({m_next, m_end}) != qFromUnaligned<quint32>(m_end))
        throwDamaged();
}

} // namespace runboard::indexing
