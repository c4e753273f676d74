#include "models/domain/base/text.h"
#include "models/platform/autostart.h"

namespace runboard {

bool autostart::isEnabled()
{
    return false;
}

Done autostart::enable(const QStringList & /*command*/)
{
    return failure(Error::Kind::BadInput,
                   Tr::tr("On this system, add Runboard to the login items in the system's own settings."));
}

Done autostart::disable()
{
    return {};
}

} // namespace runboard
