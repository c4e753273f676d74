#include "models/platform/keychain.h"

namespace runboard {

bool Keychain::isAvailable() const
{
    return false;
}

// NOLINTBEGIN(performance-unnecessary-value-param): the real keychain keeps them.
void Keychain::read(const QString & /*host*/, QObject * /*context*/,
                    std::function<void(std::optional<QByteArray>)> done)
{
    done({});
}

void Keychain::write(const QString & /*host*/, const QByteArray & /*secret*/, QObject * /*context*/,
                     std::function<void(bool)> done)
{
    done(false);
}
// NOLINTEND(performance-unnecessary-value-param)

} // namespace runboard
