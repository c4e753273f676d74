#include "models/formats/json.h"

#include "models/domain/base/text.h"

#include <QFile>

#include <nlohmann/json.hpp>

namespace runboard {
namespace {

constexpr int deepestJson = 128;
/// Parsed, a value takes up to fifty times the room of its text.
constexpr qint64 mostJsonValues = 4'000'000;

/// Looks before anything is allocated. The library's own callback would take quadratic time on long arrays.
bool isWithinJsonLimits(const QByteArray &bytes)
{
    int depth = 0;
    qint64 values = 0;
    bool inString = false;
    for (const char *next = bytes.begin(); next < bytes.end() && depth <= deepestJson && values <= mostJsonValues;
         ++next) {
        if (*next == '"')
            inString = !inString;
        else if (inString)
            next += int(*next == '\\');
        else if (*next == ']' || *next == '}')
            --depth;
        else if (*next == '[' || *next == '{' || *next == ',') {
            depth += int(*next != ',');
            ++values;
        }
    }
    return depth <= deepestJson && values <= mostJsonValues;
}

} // namespace

Json::Json(std::shared_ptr<const nlohmann::json> value)
    : m_value(std::move(value))
{
}

Result<Json> Json::parse(const QByteArray &bytes)
{
    if (!isWithinJsonLimits(bytes))
        return failure(Error::Kind::Forbidden,
                       Tr::tr("The reply is past the limit of %1 levels or %2 values of JSON.")
                           .arg(numberText(deepestJson), numberText(mostJsonValues)));
    auto document =
        std::make_shared<const nlohmann::json>(nlohmann::json::parse(bytes.begin(), bytes.end(), nullptr, false));
    if (document->is_discarded())
        return failure(Error::Kind::BadResponse, Tr::tr("the reply is not JSON, or is cut short"));
    return Json(std::move(document));
}

Json Json::resource(const QString &path)
{
    QFile file(path);
    return parse(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray()).value_or(Json());
}

Json Json::operator[](std::string_view key) const
{
    if (!isObject())
        return {};
    const auto found = m_value->find(key);
    return found == m_value->end() ? Json() : Json({m_value, &*found});
}

Json Json::inAnyCase(QStringView key) const
{
    if (!isObject())
        return {};
    for (const auto &member : m_value->items()) {
        if (key.compare(QString::fromStdString(member.key()), Qt::CaseInsensitive) == 0)
            return (*this)[member.key()];
    }
    return {};
}

std::vector<Json> Json::items() const
{
    std::vector<Json> items;
    if (isArray()) {
        for (const nlohmann::json &item : *m_value)
            items.push_back(Json({m_value, &item}));
    }
    return items;
}

bool Json::isObject() const
{
    return m_value && m_value->is_object();
}

bool Json::isArray() const
{
    return m_value && m_value->is_array();
}

bool Json::isBool() const
{
    return m_value && m_value->is_boolean();
}

bool Json::isText() const
{
    return m_value && m_value->is_string();
}

bool Json::isTrue() const
{
    return m_value && m_value->is_boolean() && m_value->get<bool>();
}

QString Json::text() const
{
    return isText() ? QString::fromStdString(m_value->get_ref<const std::string &>()) : QString();
}

QStringList Json::texts() const
{
    QStringList texts;
    for (const Json &item : items())
        texts.append(item.text());
    return texts;
}

std::optional<qint64> Json::integer() const
{
    return m_value && m_value->is_number_integer() ? std::optional(m_value->get<qint64>()) : std::nullopt;
}

std::optional<double> Json::number() const
{
    return m_value && m_value->is_number() ? std::optional(m_value->get<double>()) : std::nullopt;
}

QString Json::id() const
{
    const std::optional<qint64> number = integer();
    return number ? QString::number(*number) : text();
}

std::optional<Time> Json::time() const
{
    return parseIsoTime(text());
}

tl::unexpected<Error> lacks(const QString &field)
{
    return failure(Error::Kind::BadResponse, Tr::tr("the reply has no “%1”").arg(field));
}

} // namespace runboard
