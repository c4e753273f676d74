#pragma once

#include "models/domain/base/timestamps.h"

#include <QStringList>

#include <nlohmann/json.hpp>

/// Our values as the JSON reports write them: what is absent or empty is null.
namespace runboard::reportjson {

using JsonValue = nlohmann::ordered_json;

inline JsonValue json(const QString &text)
{
    return text.isEmpty() ? JsonValue() : JsonValue(text.toStdString());
}

inline JsonValue json(qint64 number)
{
    return number;
}

inline JsonValue json(Seconds duration)
{
    return duration.count();
}

inline JsonValue json(Time time)
{
    return json(isoText(time));
}

inline JsonValue json(QDate date)
{
    return json(date.toString(Qt::ISODate));
}

template <typename Value>
JsonValue json(const std::optional<Value> &value)
{
    return value ? json(*value) : JsonValue();
}

template <typename Items, typename Convert>
JsonValue jsonArray(const Items &items, Convert convert)
{
    JsonValue array = JsonValue::array();
    for (const auto &item : items)
        array.push_back(convert(item));
    return array;
}

inline JsonValue json(const QStringList &texts)
{
    return jsonArray(texts, [](const QString &text) { return json(text); });
}

} // namespace runboard::reportjson
