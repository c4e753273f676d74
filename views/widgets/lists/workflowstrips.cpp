#include "views/widgets/lists/workflowstrips.h"

#include "models/items/roles.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/summaries/overview.h"
#include "views/drawing/heatcolours.h"
#include "views/drawing/painting.h"
#include <QHelpEvent>
#include <QToolTip>

namespace runboard {
namespace {

/// The tiles of as many of the latest runs as fit, with each run's position in the strip.
std::vector<std::pair<QRect, size_t>> stripTiles(const QRect &cell, size_t runs)
{
    const int room = cell.width() - 2 * cellPadding;
    const int pitch = std::clamp(room / int(runsInAStrip), 9, 13);
    const size_t places = std::min(runsInAStrip, size_t(std::max(0, room / pitch)));
    std::vector<std::pair<QRect, size_t>> tiles;
    tiles.reserve(places);
    for (size_t back = 0; back < std::min(runs, places); ++back)
        tiles.emplace_back(QRect(cell.left() + cellPadding + int(places - 1 - back) * pitch, cell.top() + 6, pitch - 1,
                                 cell.height() - 12),
                           runs - 1 - back);
    return tiles;
}

QString tileText(const RunListItem &run)
{
    return dotted({run.run.label(), dateTimeText(run.run.created), run.run.title}) + u'\n'
        + summaryText(run.summary).headline;
}

class StripDelegate : public CellDelegate
{
public:
    StripDelegate(const WorkflowStrips &view, QObject *parent)
        : CellDelegate(Notes::AfterText, parent)
        , m_view(view)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const std::vector<RunListItem> &runs = m_view.stripAt(index).runs;
        for (const auto &[tile, position] : stripTiles(option.rect, runs.size())) {
            const RunListItem &run = runs[position];
            const bool flaked = run.outcome == Outcome::Passed && !run.summary.retried.isEmpty();
            const Mark mark = flaked ? flakyMark : markOf(run.outcome);
            const HeatColours colours = heatColours({mark}, Theme::of(option.palette));
            drawBox(*painter, tile, colours.fill, {}, 2);
            drawGlyph(*painter, QRectF(tile).adjusted(0.5, 0, -0.5, 0),
                      mark.glyph == Glyph::Check ? Glyph::None : mark.glyph, colours.ink);
        }
    }

private:
    const WorkflowStrips &m_view;
};

} // namespace

WorkflowStrips::WorkflowStrips()
    : TableView(Tr::tr("Workflows"))
{
    makeArrangeable(u"Workflows"_s);
    setItemDelegateForColumn(WorkflowStripColumn, new StripDelegate(*this, this));
}

void WorkflowStrips::setStrips(std::span<const WorkflowStrip> strips, Time now)
{
    // Rows that are on their way out still look their strips up.
    for (const WorkflowStrip &strip : strips)
        m_strips.insert_or_assign(stripKey(strip), strip);
    setTable(workflowTable(strips, now));
}

Place WorkflowStrips::placeAt(const QModelIndex &index) const
{
    const WorkflowStrip &strip = stripAt(index);
    const auto chosen = std::ranges::find_if(strip.runs, [this](const RunListItem &each) { return isChosen(&each); });
    return {.project = strip.project, .run = Link{(chosen == strip.runs.end() ? strip.runs.back() : *chosen).run.id}};
}

const RunListItem *WorkflowStrips::runAt(QPoint position) const
{
    const QModelIndex index = indexAt(position);
    if (index.column() != WorkflowStripColumn)
        return nullptr;
    for (const auto &[tile, run] : tilesOf(index)) {
        if (position.x() >= tile.left() && position.x() <= tile.right() + 1)
            return run;
    }
    return nullptr;
}

bool WorkflowStrips::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::MouseButtonPress) {
        const RunListItem *pressed = runAt(static_cast<QMouseEvent *>(event)->pos());
        m_chosen = pressed ? std::optional(pressed->run.id) : std::nullopt;
    }
    const auto *help = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent *>(event) : nullptr;
    const RunListItem *run = help ? runAt(help->pos()) : nullptr;
    if (!run)
        return TableView::viewportEvent(event);
    QToolTip::showText(help->globalPos(), plainToolTip(tileText(*run)), this);
    return true;
}

std::vector<std::pair<QRect, const RunListItem *>> WorkflowStrips::tilesOf(const QModelIndex &row) const
{
    std::vector<std::pair<QRect, const RunListItem *>> tiles;
    if (!row.isValid())
        return tiles;
    const std::vector<RunListItem> &runs = stripAt(row).runs;
    for (const auto &[tile, place] : stripTiles(visualRect(row.siblingAtColumn(WorkflowStripColumn)), runs.size()))
        tiles.emplace_back(tile, &runs[place]);
    return tiles;
}

bool WorkflowStrips::isChosen(const RunListItem *run) const
{
    return m_chosen == run->run.id;
}

void WorkflowStrips::stepBack(int steps)
{
    const auto tiles = tilesOf(currentIndex());
    if (tiles.empty())
        return;
    const auto chosen = std::ranges::find_if(tiles, [this](const auto &tile) { return isChosen(tile.second); });
    const std::ptrdiff_t place = chosen == tiles.end() ? 0 : chosen - tiles.begin() + steps;
    const auto &[tile, run] = tiles[size_t(std::clamp<std::ptrdiff_t>(place, 0, std::ssize(tiles) - 1))];
    m_chosen = run->run.id;
    setAccessibleDescription(tileText(*run));
    QToolTip::showText(viewport()->mapToGlobal(tile.bottomLeft()), plainToolTip(tileText(*run)), this);
    viewport()->update();
}

void WorkflowStrips::keyPressEvent(QKeyEvent *event)
{
    const int steps = int(event->key() == Qt::Key_Left) - int(event->key() == Qt::Key_Right);
    if (steps != 0)
        return stepBack(steps);
    const QModelIndex before = currentIndex();
    TableView::keyPressEvent(event);
    if (currentIndex() != before)
        m_chosen.reset();
}

void WorkflowStrips::paintEvent(QPaintEvent *event)
{
    TableView::paintEvent(event);
    if (!hasFocus())
        return;
    QPainter painter(viewport());
    for (const auto &[tile, run] : tilesOf(currentIndex())) {
        if (isChosen(run))
            drawBox(painter, tile.adjusted(-1, -2, 1, 2), Qt::transparent, palette().color(QPalette::Text), 3);
    }
}

} // namespace runboard
