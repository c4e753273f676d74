#include "views/widgets/lists/timelineview.h"

#include "models/topics/jobs/timeline.h"
#include "views/drawing/painting.h"
#include "views/drawing/timescale.h"
#include <QHeaderView>
#include <QWidget>

namespace runboard {
namespace {

TimeScale scaleIn(const QRect &cell, const Seconds &length)
{
    return {length, double(cell.left() + 2 * cellPadding), double(cell.width() - 4 * cellPadding)};
}

class SpanDelegate : public CellDelegate
{
public:
    SpanDelegate(const Seconds &length, QObject *parent)
        : CellDelegate(Notes::AfterText, parent)
        , m_length(length)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::of(option.palette);
        const TimeScale scale = scaleIn(option.rect, m_length);
        for (Seconds tick = 0s; tick <= scale.length; tick += scale.step())
            painter->fillRect(qRound(scale.x(tick)), option.rect.top(), 1, option.rect.height(), theme.border);

        if (!cellAt(index).span)
            return;
        const TimeSpan span = *cellAt(index).span;
        const double middle = QRectF(option.rect).center().y();
        const double thickness = option.rect.height() * (index.parent().isValid() ? 0.3 : 0.5);
        const double start = scale.x(span.started);
        const double queue = span.isOnPath ? thickness * 0.6 : 2;
        painter->fillRect(QRectF(scale.x(span.queued), middle - queue / 2, start - scale.x(span.queued), queue),
                          theme[span.isOnPath ? Tone::Warning : Tone::Quiet].solid);
        if (span.ended > span.started || span.queued == span.started)
            drawBox(*painter,
                    QRectF(start, middle - thickness / 2, std::max(2.0, scale.x(span.ended) - start), thickness),
                    span.isFaint ? blend(theme[span.tone].tint, theme[span.tone].solid, 0.3) : theme[span.tone].solid,
                    {}, 3);
    }

private:
    const Seconds &m_length;
};

class TimeHeader : public QHeaderView
{
public:
    TimeHeader(const Seconds &length, QWidget *parent)
        : QHeaderView(Qt::Horizontal, parent)
        , m_length(length)
    {
    }

protected:
    void paintSection(QPainter *painter, const QRect &rect, int section) const override
    {
        painter->save();
        QHeaderView::paintSection(painter, rect, section);
        painter->restore();
        if (section != TimelineSpanColumn)
            return;
        const TimeScale scale = scaleIn(rect, m_length);
        painter->setFont(fonts::small(font()));
        painter->setPen(Theme::of(palette())[Tone::Quiet].text);
        for (Seconds tick = 0s; tick <= scale.length; tick += scale.step()) {

            painter->drawText(QRectF(scale.x(tick) - 45, rect.top(), 90, rect.height()), Qt::AlignCenter,
                              tickText(tick));
        }
    }

private:
    const Seconds &m_length;
};

} // namespace

TimelineView::TimelineView()
    : TableView(Tr::tr("Timeline of jobs"))
{
    setHeader(new TimeHeader(m_length, this));
    setItemDelegateForColumn(TimelineSpanColumn, new SpanDelegate(m_length, this));
    setTextElideMode(Qt::ElideMiddle);
    setFont(fonts::small(font()));
}

void TimelineView::setTimeline(const block::Timeline &timeline)
{
    m_length = timeline.length;
    setTable(timeline.table);
    header()->viewport()->update();
}

} // namespace runboard
