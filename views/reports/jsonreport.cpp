#include "views/reports/jsonreport.h"

#include "models/topics/output/document.h"
#include <nlohmann/json.hpp>
#include <utility>

namespace runboard {

namespace {

/// Building and dumping a `nlohmann::json` for every job took most of a report's time, so only what needs care goes
/// through it.
class JsonWriter
{
public:
    explicit JsonWriter(const Output &output)
        : m_output(output)
    {
    }

    Done finish(const Value &value) &&
    {
        write(value);
        m_output(QByteArray::fromStdString(m_buffer + '\n'));
        return m_done;
    }

private:
    void write(const Value &value)
    {
        std::visit(Overloaded{
                       [this](std::monostate) { m_buffer += "null"; },
                       [this](bool flag) { m_buffer += flag ? "true" : "false"; },
                       [this](qint64 number) { m_buffer += std::to_string(number); },
                       [this](double number) { m_buffer += nlohmann::json(number).dump(); },
                       [this](const QString &text) { writeText(text); },
                       [this](const Word &word) { writeText(word.text); },
                       [this](Time time) { writeText(isoText(time)); },
                       [this](const Value::Items &items) {
                           enclose('[', ']', [&] {
                               std::ranges::for_each(items, std::bind_front(&JsonWriter::writeItem, this));
                           });
                       },
                       [this](const Members &members) {
                           enclose('{', '}', [&] {
                               std::ranges::for_each(members, std::bind_front(&JsonWriter::writeMember, this));
                           });
                       },
                       [this](const Value::Stream &stream) { enclose('[', ']', [&] { writeStream(stream); }); },
                   },
                   value.content());
    }

    template <typename WriteInside>
    void enclose(char opener, char closer, const WriteInside &writeInside)
    {
        m_buffer += opener;
        ++m_depth;
        m_isFirst = true;
        writeInside();
        --m_depth;
        if (!std::exchange(m_isFirst, false))
            breakLine();
        m_buffer += closer;
    }

    void writeStream(const Value::Stream &stream)
    {
        if (!m_done)
            return;
        if (Done done = stream(std::bind_front(&JsonWriter::writeItem, this)); !done)
            m_done = done;
    }

    void writeItem(const Value &item)
    {
        constexpr size_t pieceSize = 1 << 16;
        beginEntry();
        write(item);
        if (m_buffer.size() >= pieceSize) {
            m_output(QByteArray::fromStdString(m_buffer));
            m_buffer.clear();
        }
    }

    void writeMember(const Value::Member &member)
    {
        beginEntry();
        writeText(std::string_view(member.key.constData(), size_t(member.key.size())));
        m_buffer += ": ";
        write(member.value);
    }

    void beginEntry()
    {
        if (!std::exchange(m_isFirst, false))
            m_buffer += ',';
        breakLine();
    }

    void breakLine() { m_buffer.append(1, '\n').append(m_depth, ' '); }

    void writeText(const QString &text)
    {
        const QByteArray utf8 = text.toUtf8();
        writeText(std::string_view(utf8.constData(), size_t(utf8.size())));
    }

    void writeText(std::string_view text)
    {
        if (std::ranges::all_of(text,
                                [](char each) { return each >= ' ' && each <= '~' && each != '"' && each != '\\'; })) {
            m_buffer.append(1, '"').append(text).append(1, '"');
            return;
        }
        const std::string dumped = nlohmann::json(text).dump();
        for (auto next = dumped.begin(); next != dumped.end(); ++next) {
            // JSON lets DEL and the C1 control characters stand, but a terminal would obey them.
            const bool isC1 = quint8(*next) == 0xc2 && quint8(next[1]) <= 0x9f;
            if (isC1 || *next == 0x7f)
                m_buffer.append("\\u00").append(QByteArray::number(quint8(isC1 ? *++next : *next), 16).constData());
            else
                m_buffer += *next;
        }
    }

    const Output &m_output;
    std::string m_buffer;
    size_t m_depth = 0;
    bool m_isFirst = true;
    Done m_done;
};

} // namespace

Done writeJson(const Value &value, const Output &output)
{
    return JsonWriter(output).finish(value);
}

QByteArray jsonBytes(const Value &value)
{
    QByteArray bytes;
    std::ignore = writeJson(value, [&](const QByteArray &piece) { bytes += piece; });
    return bytes;
}

} // namespace runboard
