#include "views/reports/jsonwriter.h"

namespace runboard::reportjson {

namespace {

QByteArray indented(const JsonValue &value, const QByteArray &lineBreak)
{
    const std::string dumped = value.dump(1);
    QByteArray bytes;
    bytes.reserve(std::ssize(dumped) * 5 / 4);
    for (auto next = dumped.begin(); next != dumped.end(); ++next) {
        // JSON lets DEL and the C1 control characters stand, but a terminal would obey them.
        const bool isC1 = quint8(*next) == 0xc2 && quint8(next[1]) <= 0x9f;
        if (isC1 || *next == 0x7f)
            bytes += "\\u00" + QByteArray::number(quint8(isC1 ? *++next : *next), 16);
        else if (*next == '\n')
            bytes += lineBreak;
        else
            bytes += *next;
    }
    return bytes;
}

} // namespace

QByteArray JsonWriter::lead(const char *key)
{
    if (m_levels.empty())
        return {};
    const QByteArray start = (std::exchange(m_levels.back().isEmpty, false) ? "" : ",") + lineBreak();
    return key ? start + '"' + key + "\": " : start;
}

void JsonWriter::begin(const char *key, char opener, char closer)
{
    m_output(lead(key) + opener);
    m_levels.push_back({closer});
}

void JsonWriter::end()
{
    const Level level = m_levels.back();
    m_levels.pop_back();
    m_output((level.isEmpty ? QByteArray() : lineBreak()) + level.closer + (m_levels.empty() ? "\n" : ""));
}

void JsonWriter::write(const JsonValue &value, const char *key)
{
    m_output(lead(key) + indented(value, lineBreak()));
}

void JsonWriter::writeMembers(const JsonValue &object)
{
    for (const auto &member : object.items())
        write(member.value(), member.key().c_str());
}

QByteArray jsonBytes(const JsonValue &value)
{
    return indented(value, "\n") + '\n';
}

} // namespace runboard::reportjson
