#include "models/net/quotaheaders.h"

#include <algorithm>

namespace runboard {

namespace {

/// A smaller reset is no time since 1970, but the seconds from now.
constexpr qint64 earliestEpochReset = 1'000'000'000;
/// No header tells GitLab's burst limit. This one goes with its Free plan's hourly quota; the others' are over 900.
constexpr qint64 gitLabFreePerHour = 5000;
constexpr qint64 gitLabFreePerMinute = 100;

} // namespace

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
