#pragma once

#include "models/formats/workflowfile.h"
#include <variant>

namespace runboard {

/// What a program reads: a value of JSON, or a cell of CSV. What is absent or empty is null.
class Value
{
public:
    /// One of a fixed set of names, or a number that is already written. CSV does not quote it.
    struct Word
    {
        QString text;
    };
    /// A template, so that it can be declared while `Value` is incomplete.
    template <typename Held>
    struct Named
    {
        QByteArray key;
        Held value;
    };
    using Member = Named<Value>;
    using Items = std::vector<Value>;
    using Members = std::vector<Member>;
    using Sink = std::function<void(const Value &)>;
    /// A list whose items are made as it is written, so that it can be of any length.
    using Stream = std::function<Done(const Sink &)>;
    using Content = std::variant<std::monostate, bool, qint64, double, QString, Word, Time, Items, Members, Stream>;

    Value() = default;
    Value(std::same_as<bool> auto flag)
        : m_content(flag)
    {
    }
    Value(int number)
        : m_content(qint64(number))
    {
    }
    Value(qint64 number)
        : m_content(number)
    {
    }
    Value(double number)
        : m_content(number)
    {
    }
    Value(Seconds duration)
        : m_content(qint64(duration.count()))
    {
    }
    Value(Time time)
        : m_content(time)
    {
    }
    Value(const QString &text);
    Value(const Word &word);
    Value(const QStringList &texts);
    Value(Items items);
    Value(Members members);
    Value(Stream stream);
    template <typename Inner>
    Value(const std::optional<Inner> &value)
        : Value(value ? Value(*value) : Value())
    {
    }

    /// An object of axis values, in which an empty one stays a text.
    static Value ofAxes(const Leaves &axes);

    template <typename Range, typename Convert>
    static Value listOf(const Range &range, const Convert &convert)
    {
        Items items;
        for (const auto &item : range)
            items.emplace_back(std::invoke(convert, item));
        return items;
    }

    const Content &content() const { return m_content; }

private:
    Content m_content;
};

using Word = Value::Word;
using Members = Value::Members;

Members operator+(Members members, const Members &more);

} // namespace runboard
