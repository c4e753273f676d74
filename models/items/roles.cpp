#include "models/items/roles.h"

#include "models/domain/base/text.h"
#include <QAbstractProxyModel>

namespace runboard {

Mark markOf(Outcome outcome)
{
    // In the order of the enum.
    constexpr std::array<Mark, outcomeCount> marks{{
        {Glyph::Cross, Tone::Bad},
        {Glyph::Clock, Tone::Bad},
        {Glyph::Triangle, Tone::Bad},
        {Glyph::Triangle, Tone::Warning},
        {Glyph::Question, Tone::Quiet},
        {Glyph::Dash, Tone::Quiet},
        {Glyph::Cross, Tone::Quiet},
        {Glyph::Pause, Tone::Warning},
        {Glyph::Dot, Tone::Accent},
        {Glyph::Ring, Tone::Accent},
        {Glyph::Check, Tone::Good},
        {Glyph::Slash, Tone::Quiet},
    }};
    return marks.at(size_t(outcome));
}

QModelIndex indexOfKey(const QAbstractItemModel &model, const QString &key)
{
    return model.match(model.index(0, 0), KeyRole, key, 1, Qt::MatchExactly).value(0);
}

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

QModelIndex sourceOf(const QModelIndex &index)
{
    const auto *proxy = qobject_cast<const QAbstractProxyModel *>(index.model());
    return proxy ? proxy->mapToSource(index) : index;
}

} // namespace runboard
