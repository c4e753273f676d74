#include "models/items/roles.h"

#include "models/domain/base/text.h"
#include <algorithm>

namespace runboard {

QString plainToolTip(const QString &text)
{
    if (text.isEmpty())
        return {};
    QStringList lines = text.left(1500).split(u'\n');
    const bool isWide = std::ranges::any_of(lines, [](const QString &line) { return line.size() > 100; });
    for (QString &line : lines)
        line = printable(line).toHtmlEscaped();
    return u"<p style='white-space:%1'>%2</p>"_s.arg(isWide ? u"pre-wrap"_s : u"pre"_s, lines.join(u"<br>"));
}

} // namespace runboard
