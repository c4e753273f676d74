#include "models/domain/cause.h"

namespace runboard {

QString causeKey(Cause cause)
{
    // In the order of the enum.
    constexpr std::array keys{"superseded", "fail-fast", "user", "timeout", "runner-lost", "unknown"};
    return QString::fromLatin1(keys.at(size_t(cause)));
}

} // namespace runboard
