#include "models/items/findingmodel.h"

#include "models/domain/base/text.h"
#include "models/wording/findingtext.h"

namespace runboard {
namespace {

struct FindingLook
{
    Mark mark;
    const char *action;
};

// In the order of the enum.
constexpr std::array<FindingLook, 9> findingLooks{{
    {{Glyph::Cross, Tone::Bad}, QT_TRANSLATE_NOOP("Runboard", "Show")},
    {{Glyph::Triangle, Tone::Warning}, QT_TRANSLATE_NOOP("Runboard", "Show")},
    {{Glyph::Pause, Tone::Warning}, QT_TRANSLATE_NOOP("Runboard", "Last run")},
    {{Glyph::Triangle, Tone::Bad}, QT_TRANSLATE_NOOP("Runboard", "Show")},
    {flakyMark, QT_TRANSLATE_NOOP("Runboard", "Show")},
    {{Glyph::Clock, Tone::Warning}, QT_TRANSLATE_NOOP("Runboard", "Open trend")},
    {{Glyph::Triangle, Tone::Warning}, QT_TRANSLATE_NOOP("Runboard", "Show fix")},
    {{Glyph::Check, Tone::Good}, QT_TRANSLATE_NOOP("Runboard", "Open run")},
    {{Glyph::Triangle, Tone::Warning}, QT_TRANSLATE_NOOP("Runboard", "Compare")},
}};

Cell recentCell(const QList<Showing> &recent)
{
    // In the order of the enum.
    constexpr std::array tones{Tone::Good, Tone::Bad, Tone::Warning, Tone::Quiet};
    Cell cell;
    for (const Showing showing : recent)
        cell.tiles.append(tones.at(size_t(showing)));
    if (!recent.isEmpty())
        cell.text = Tr::tr("In %1 of the last %n runs", nullptr, int(recent.size()))
                        .arg(recent.count(Showing::Failed) + recent.count(Showing::Flaked));
    return cell;
}

} // namespace

FindingModel::FindingModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Kind")},
                      {Tr::tr("Finding")},
                      {Tr::tr("New")},
                      {Tr::tr("Recent results")},
                      {Tr::tr("Evidence"), Qt::AlignRight},
                      {Tr::tr("Hand on"), Qt::AlignRight},
                      {Tr::tr("Mute"), Qt::AlignRight}},
                     parent)
{
}

void FindingModel::setItems(const std::vector<Item> &items)
{
    std::vector<Row> rows;
    rows.reserve(items.size());
    for (const Item &item : items)
        rows.push_back({QString::number(qint64(item.project)) + u'/' + item.finding.key, item});
    setRows(std::move(rows));
}

const FindingModel::Item &FindingModel::itemAt(const QModelIndex &index) const
{
    return std::any_cast<const Item &>(valueAt(index));
}

Cell FindingModel::cell(const std::any &value, int column) const
{
    const auto &item = std::any_cast<const Item &>(value);
    const Finding &finding = item.finding;
    const FindingLook &look = findingLooks.at(size_t(finding.kind()));
    switch (column) {
    case KindColumn:
        return {.text = findingKindText(finding),
                .mark = {look.mark.glyph, finding.muted || !finding.confirmed ? Tone::Quiet : look.mark.tone},
                .style = CellStyle::Pill};
    case TextColumn: {
        const Summary words = findingText(finding);
        return {.text = dotted(
                    {item.projectName,
                     finding.muted && item.saysMuted ? Tr::tr("%1 (muted)").arg(words.headline) : words.headline}),
                .tone = finding.muted ? Tone::Quiet : Tone::Plain,
                .note = words.detail,
                .toolTip = (QStringList{words.headline, words.detail}
                            + finding.jobs.mid(0, 10).replaceInStrings(u"\n"_s, QString()))
                               .join(u'\n'),
                .style = CellStyle::Strong};
    }
    case NewColumn:
        return item.isNew ? Cell{.text = Tr::tr("New"), .mark = {Glyph::None, Tone::Accent}, .style = CellStyle::Pill}
                          : Cell();
    case RecentColumn:
        return recentCell(finding.recent);
    case OpenColumn:
        return {.text = Tr::tr(look.action), .tone = Tone::Accent, .style = CellStyle::Action};
    case HandOnColumn:
        return {.text = Tr::tr("Hand on"),
                .tone = Tone::Accent,
                .toolTip = Tr::tr("Copy it as an issue, open an issue, or mark it known"),
                .style = CellStyle::Action};
    default:
        return {.text = finding.muted ? Tr::tr("Unmute") : Tr::tr("Mute"),
                .tone = Tone::Quiet,
                .toolTip = Tr::tr("A muted finding stays out of sight until it changes (key: M)"),
                .style = CellStyle::Action};
    }
}

} // namespace runboard
