#pragma once

#include "models/analysis/runs/mentions.h"
#include "models/domain/codehost/pullrequest.h"
#include "models/domain/runs/statistics.h"
#include "models/store/texts.h"

#include <QDate>
#include <QHash>
#include <map>
#include <ranges>
#include <variant>

namespace runboard::indexing {

template <typename Value, template <typename...> typename Template>
inline constexpr bool isInstance = false;
template <typename... Arguments, template <typename...> typename Template>
inline constexpr bool isInstance<Template<Arguments...>, Template> = true;

/// Specialised for each struct, in packedfields.h.
template <typename Value>
struct Fields;

/// Its texts hardly ever repeat, so looking them up would cost more than it saves.
template <typename Value>
concept HasOwnTexts = std::is_same_v<Value, RunId> || std::is_same_v<Value, Run> || std::is_same_v<Value, PullRequest>
    || std::is_same_v<Value, CommitCoverage>;

/// Writes values as variable-length integers, with texts as ids. Only the same build reads them back, so there are no
/// keys or versions.
class Packer
{
public:
    explicit Packer(TextWriter &idOf)
        : m_idOf(idOf)
    {
    }

    template <typename Value>
    void put(const Value &value)
    {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            putNumber(qint64(value));
        } else if constexpr (isInstance<Value, std::optional>) {
            put(value.has_value());
            if (value)
                put(*value);
        } else if constexpr (isInstance<Value, std::variant>) {
            put(value.index());
            std::visit([this](const auto &held) { put(held); }, value);
        } else if constexpr (isInstance<Value, std::pair> || isInstance<Value, std::tuple>) {
            std::apply([this](const auto &...parts) { (put(parts), ...); }, value);
        } else if constexpr (isInstance<Value, QHash>) {
            put(value.size());
            for (const auto &entry : value.asKeyValueRange())
                put(entry);
        } else if constexpr (std::ranges::range<Value>) {
            put(value.size());
            for (const auto &item : value)
                put(item);
        } else {
            m_inlineDepth += int(HasOwnTexts<Value>);
            put(Fields<Value>::of(value));
            m_inlineDepth -= int(HasOwnTexts<Value>);
        }
    }
    void put(Seconds span) { putNumber(span.count()); }
    void put(Time time) { put(time.time_since_epoch()); }
    void put(QDate date) { putNumber(date.toJulianDay()); }
    void put(JobId id);
    void put(const QString &text);
    void put(const Histogram &histogram);
    void put(const RunHeader &run);

    /// With a checksum, as SQLite does not notice damage inside a value.
    QByteArray finish() const;

private:
    void putNumber(qint64 number);

    TextWriter &m_idOf;
    std::string m_bytes;
    int m_inlineDepth = 0;
    quint64 m_lastJob = 0;
    QHash<QString, qsizetype> m_mentioned;
};

/// Reads what a `Packer` wrote.
class Unpacker
{
public:
    /// `workflowNames`, by id, take the place of those that runs had when they were packed.
    Unpacker(const QByteArray &bytes, TextReader &textOf, const QHash<QString, QString> &workflowNames);

    template <typename Value>
    Value take()
    {
        Value value{};
        get(value);
        return value;
    }

private:
    template <typename Value>
    void get(Value &value)
    {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            value = Value(takeNumber());
        } else if constexpr (isInstance<Value, std::optional>) {
            if (take<bool>())
                get(value.emplace(typename Value::value_type{}));
        } else if constexpr (isInstance<Value, std::variant>) {
            getAlternative(value, take<size_t>());
        } else if constexpr (isInstance<Value, std::pair> || isInstance<Value, std::tuple>) {
            std::apply([this](auto &...parts) { (get(parts), ...); }, value);
        } else if constexpr (isInstance<Value, QHash> || isInstance<Value, std::map>) {
            const qint64 count = takeNumber();
            if constexpr (isInstance<Value, QHash>)
                value.reserve(count);
            for (qint64 index = 0; index < count; ++index)
                get(value[take<typename Value::key_type>()]);
        } else if constexpr (std::ranges::range<Value>) {
            value.resize(takeNumber());
            for (auto &item : value)
                get(item);
        } else {
            m_inlineDepth += int(HasOwnTexts<Value>);
            auto fields = Fields<Value>::of(value);
            get(fields);
            m_inlineDepth -= int(HasOwnTexts<Value>);
        }
    }

    template <size_t Position = 0, typename Variant>
    void getAlternative(Variant &value, size_t wanted)
    {
        if (Position == wanted)
            get(value.template emplace<Position>());
        else if constexpr (Position + 1 < std::variant_size_v<Variant>)
            getAlternative<Position + 1>(value, wanted);
    }

    void get(Seconds &span) { span = Seconds(takeNumber()); }
    void get(Time &time) { time = Time(take<Seconds>()); }
    void get(QDate &date) { date = QDate::fromJulianDay(takeNumber()); }
    void get(JobId &id);
    void get(QString &text);
    void get(Histogram &histogram);
    void get(RunHeader &run);
    qint64 takeNumber();

    const char *m_next;
    const char *m_end;
    TextReader &m_textOf;
    const QHash<QString, QString> &m_workflowNames;
    int m_inlineDepth = 0;
    quint64 m_lastJob = 0;
    std::vector<RunHeader> m_mentioned;
};

} // namespace runboard::indexing
