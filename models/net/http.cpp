#include "models/net/http.h"

#include "models/domain/base/text.h"
#include <QRegularExpression>
#include <algorithm>

namespace runboard {

namespace {

/// A smaller reset is no time since 1970, but the seconds from now.
constexpr qint64 earliestEpochReset = 1'000'000'000;
/// No header tells GitLab's burst limit. This one goes with its Free plan's hourly quota; the others' are over 900.
constexpr qint64 gitLabFreePerHour = 5000;
constexpr qint64 gitLabFreePerMinute = 100;

} // namespace

std::optional<qint64> HttpReply::numberHeader(const QByteArray &name) const
{
    bool isNumber = false;
    const qint64 number = headers.value(name).toLongLong(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

std::optional<QUrl> HttpReply::nextPage() const
{
    static const QRegularExpression next(uR"(<([^>]+)>\s*;\s*rel="?next\b)"_s);
    const QRegularExpressionMatch match = next.match(QString::fromUtf8(headers.value("link")));
    return match.hasMatch() ? std::optional(QUrl(match.captured(1))) : std::nullopt;
}

QUrl withQuery(QUrl url, const QueryItems &items)
{
    // QUrlQuery leaves "+" as it is, which servers read as a space.
    QByteArrayList pairs;
    for (const auto &[name, value] : items)
        pairs.append(QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value));
    if (!pairs.isEmpty())
        url.setQuery(QString::fromLatin1(pairs.join('&')));
    return url;
}

std::optional<Quota> quotaOf(const HttpReply &reply, Time now)
{
    const bool isGitLabs = reply.headers.contains("ratelimit-limit");
    const QByteArray prefix = isGitLabs ? "ratelimit-" : "x-ratelimit-";
    const auto number = [&](const char *name) -> std::optional<qint64> {
        const std::optional<qint64> value = reply.numberHeader(prefix + name);
        return value ? std::optional(std::clamp<qint64>(*value, 0, qint64(1) << 40)) : std::nullopt;
    };
    const std::optional<qint64> limit = number("limit");
    const std::optional<qint64> remaining = number("remaining");
    const std::optional<qint64> reset = number("reset");
    if (!limit || !remaining || !reset)
        return std::nullopt;

    // GitLab scales its stated limit to a minute, but not what was used and what remains.
    Quota quota{*remaining > 0 ? std::max(*limit, *remaining + number("observed").value_or(0)) : *limit, *remaining,
                std::min(*reset < earliestEpochReset ? now + Seconds(*reset) : timeFromEpoch(*reset), now + 24h)};
    quota.isHourly = quota.reset > now + 2min;
    if (isGitLabs && quota.isHourly && quota.limit <= gitLabFreePerHour)
        quota.perMinute = gitLabFreePerMinute;
    return quota;
}

} // namespace runboard
