#pragma once

#include "models/domain/base/result.h"

#include <QByteArray>

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace runboard {

/// Reads parsed JSON without throwing: what is missing, null or of another type reads as absent.
class Json
{
public:
    Json() = default;

    [[nodiscard]] static Result<Json> parse(const QByteArray &bytes);

    /// A file that is built into the program.
    static Json resource(const QString &path);

    Json operator[](std::string_view key) const;
    /// The same for a key in any letter case.
    Json inAnyCase(QStringView key) const;
    std::vector<Json> items() const;

    bool isObject() const;
    bool isArray() const;
    bool isBool() const;
    bool isText() const;
    bool isTrue() const;
    QString text() const;
    QStringList texts() const;
    std::optional<qint64> integer() const;
    std::optional<double> number() const;
    /// A number or a string, as text.
    QString id() const;
    std::optional<Time> time() const;

private:
    explicit Json(std::shared_ptr<const nlohmann::json> value);

    /// Points at one value, and keeps the whole document alive.
    std::shared_ptr<const nlohmann::json> m_value;
};

/// The failure for a reply without a field that it must have.
tl::unexpected<Error> lacks(const QString &field);

} // namespace runboard
