#include "views/widgets/charts/nestedheader.h"

#include "models/items/heatmapmodel.h"
#include "views/drawing/painting.h"
#include <QEvent>
#include <QFontMetrics>
#include <QHelpEvent>
#include <QPointF>
#include <QToolTip>
#include <numeric>

namespace runboard {

namespace {

constexpr double slantDegrees = 50;
const double slantRise = std::sin(qDegreesToRadians(slantDegrees));
const double slantLean = 1 / std::tan(qDegreesToRadians(slantDegrees));

} // namespace

NestedHeader::NestedHeader(Qt::Orientation orientation, Labels labels, QWidget *parent)
    : QHeaderView(orientation, parent)
    , m_labels(labels)
{
    setMinimumSectionSize(1);
    setSectionResizeMode(Fixed);
}

QStringList NestedHeader::levelsAt(int section) const
{
    return model()->headerData(section, orientation(), HeatmapModel::LevelsRole).toStringList();
}

int NestedHeader::endOfSpan(int first, qsizetype level) const
{
    const QStringList prefix = levelsAt(first).mid(0, level + 1);
    int last = first;
    while (m_labels != Labels::Names && last + 1 < count() && levelsAt(last + 1).mid(0, level + 1) == prefix)
        ++last;
    return last;
}

void NestedHeader::measure(int sectionSize, int mostThickness)
{
    const QFontMetrics metrics = fontMetrics();
    const int line = metrics.height();
    m_thickness = QList<int>(count() > 0 ? levelsAt(0).size() : 0, line + 6);
    for (qsizetype level = 0; level < m_thickness.size() - int(m_isSlanted) && m_labels != Labels::Milestones;
         ++level) {
        for (int first = 0, last = 0; first < count(); first = last + 1) {
            last = endOfSpan(first, level);
            const QString label = levelsAt(first).value(level);
            const int needed = orientation() == Qt::Vertical
                ? textWidth(indentOf(first) > 0 ? fonts::strong(font()) : font(), label) + indentOf(first)
                    + 2 * cellPadding + 2
                : std::min(
                      4 * metrics.lineSpacing(),
                      metrics
                          .boundingRect(QRect(0, 0, (last - first + 1) * sectionSize - 3, 1), Qt::TextWordWrap, label)
                          .height())
                    + 6;
            m_thickness[level] = std::max(m_thickness[level], needed);
        }
    }
    if (m_isSlanted && !m_thickness.isEmpty())
        m_thickness.last() = slantedThickness(mostThickness);
    // The widest level gives way first.
    while (orientation() == Qt::Vertical
           && std::reduce(m_thickness.begin(), m_thickness.end()) > std::max(mostThickness, 0))
        --*std::ranges::max_element(m_thickness);
    setDefaultSectionSize(sectionSize);
    viewport()->update();
}

int NestedHeader::slantedThickness(int mostThickness) const
{
    int longest = 0;
    for (int section = 0; section < count(); ++section)
        longest = std::max(longest, textWidth(fonts::strong(font()), levelsAt(section).last()));
    return std::min(qCeil(longest * slantRise) + 2 * fontMetrics().height(), mostThickness);
}

int NestedHeader::overhang() const
{
    return m_isSlanted && !m_thickness.isEmpty() ? qRound(m_thickness.last() * slantLean) : 0;
}

int NestedHeader::longestWord() const
{
    int longest = 0;
    for (int section = 0; section < count(); ++section) {
        if (const QStringList levels = levelsAt(section); !levels.isEmpty())
            longest = std::max(longest,
                               fontMetrics().boundingRect(QRect(0, 0, 1, 1), Qt::TextWordWrap, levels.last()).width());
    }
    return longest;
}

QSize NestedHeader::sizeHint() const
{
    const int thickness = std::reduce(m_thickness.begin(), m_thickness.end());
    return {thickness, thickness};
}

void NestedHeader::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(viewport());
    painter.setFont(font());
    painter.fillRect(viewport()->rect(), Theme::of(palette()).card);
    if (m_labels == Labels::Milestones)
        return paintMilestones(painter);

    const bool horizontal = orientation() == Qt::Horizontal;
    const int extent = horizontal ? viewport()->width() : viewport()->height();
    int across = 0;
    if (m_isSlanted && count() > 0)
        paintSlanted(painter);
    for (qsizetype level = 0; level < m_thickness.size() - int(m_isSlanted); across += m_thickness[level++]) {
        for (int first = std::max(0, logicalIndexAt(0)), last = 0;
             first < count() && sectionViewportPosition(first) < extent; first = last + 1) {
            last = endOfSpan(first, level);
            int from = sectionViewportPosition(first);
            int to = sectionViewportPosition(last) + sectionSize(last);
            if (last > first) {
                // A label stays in view while any of its span is.
                from = std::clamp(0, from, to - sectionSize(last));
                to = std::clamp(extent, from + sectionSize(first), to);
            }
            const QRect rect = horizontal ? QRect(from, across, to - from, m_thickness[level])
                                          : QRect(across, from, m_thickness[level], to - from);
            paintSpanning(painter, paintFold(painter, first, rect), levelsAt(first).value(level),
                          level + 1 == m_thickness.size());
        }
    }
}

void NestedHeader::mousePressEvent(QMouseEvent *event)
{
    if (const int section = labelAt(event->pos()); section >= 0)
        emit sectionClicked(section);
}

bool NestedHeader::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QHeaderView::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    QToolTip::showText(help->globalPos(),
                       model()->headerData(labelAt(help->pos()), orientation(), Qt::ToolTipRole).toString(), this);
    return true;
}

int NestedHeader::labelAt(QPoint position) const
{
    const int rise = m_isSlanted ? std::max(0, height() - fontMetrics().height() - position.y()) : 0;
    return logicalIndexAt(position - QPoint(qRound(rise * slantLean), 0));
}

void NestedHeader::paintSlanted(QPainter &painter) const
{
    const Theme &theme = Theme::of(palette());
    const int line = fontMetrics().height();
    const int length = qRound((m_thickness.last() - line - 6) / slantRise);
    for (int section = std::max(0, logicalIndexAt(0)); section < count() && sectionViewportPosition(section) < width();
         ++section) {
        const auto fold = model()->headerData(section, orientation(), HeatmapModel::FoldRole).value<HeatGrid::Fold>();
        const int depth = model()->headerData(section, orientation(), HeatmapModel::DepthRole).toInt();
        const bool isOutermost = depth == 0 && m_labels == Labels::Names;
        const QPointF foot(sectionViewportPosition(section) + sectionSize(section) / 2.0, height() - line / 2.0);
        if (fold != HeatGrid::Fold::None)
            drawChevron(painter, foot, fold == HeatGrid::Fold::Open ? Qt::LeftArrow : Qt::RightArrow,
                        theme[Tone::Quiet].text);
        painter.save();
        painter.translate(foot - QPointF(2, m_labels == Labels::Names ? line / 2.0 : -3));
        painter.rotate(-slantDegrees);
        painter.setFont(isOutermost ? fonts::strong(font()) : font());
        painter.setPen(theme[depth < 2 ? Tone::Plain : Tone::Quiet].text);
        painter.drawText(QRect(2, -line / 2, length, line), Qt::AlignVCenter,
                         elided(painter.font(), levelsAt(section).last(), length, Qt::ElideMiddle));
        painter.restore();
    }
}

int NestedHeader::indentOf(int section) const
{
    return model()->headerData(section, orientation(), HeatmapModel::FoldRole).value<HeatGrid::Fold>()
            == HeatGrid::Fold::None
        ? 0
        : fontMetrics().height();
}

QRect NestedHeader::paintFold(QPainter &painter, int section, QRect rect) const
{
    const auto fold = model()->headerData(section, orientation(), HeatmapModel::FoldRole).value<HeatGrid::Fold>();
    const bool isHeading = fold == HeatGrid::Fold::Open || fold == HeatGrid::Fold::Closed;
    painter.setFont(isHeading ? fonts::strong(font()) : font());
    if (isHeading)
        drawChevron(painter, QPointF(rect.left() + 5, rect.center().y() + 1),
                    fold == HeatGrid::Fold::Open ? Qt::DownArrow : Qt::RightArrow,
                    Theme::of(palette())[Tone::Quiet].text);
    return rect.adjusted(indentOf(section), 0, 0, 0);
}

void NestedHeader::paintSpanning(QPainter &painter, const QRect &rect, const QString &label, bool isInnermost) const
{
    const Theme &theme = Theme::of(palette());
    painter.setPen(theme[isInnermost && m_thickness.size() > 1 ? Tone::Quiet : Tone::Plain].text);
    if (orientation() == Qt::Vertical) {
        // Its levels are the cells of one row, and not a hierarchy.
        const bool isRow = m_labels == Labels::Names && m_thickness.size() > 1;
        const QRect room = rect.adjusted(0, 0, -2 * cellPadding, 0);
        painter.drawText(room, Qt::AlignVCenter,
                         elided(painter.font(), label, room.width(), isRow ? Qt::ElideRight : Qt::ElideMiddle));
        if (!isInnermost && !isRow)
            painter.fillRect(rect.right() - cellPadding, rect.top() + 5, 1, rect.height() - 9, theme.border);
        return;
    }
    const QRect room = rect.adjusted(2, 0, -1, -3);
    constexpr int flags = int(Qt::AlignHCenter) | Qt::AlignBottom | Qt::TextWordWrap;
    const QSize needed = fontMetrics().boundingRect(room, flags, label).size();
    const bool fits = needed.width() <= room.width() && needed.height() <= room.height();
    painter.drawText(room, flags, fits ? label : fontMetrics().elidedText(label, Qt::ElideLeft, room.width()));
    if (!isInnermost)
        painter.fillRect(rect.left() + 6, rect.bottom(), rect.width() - 11, 1, theme.border);
}

void NestedHeader::paintMilestones(QPainter &painter) const
{
    painter.setPen(Theme::of(palette())[Tone::Quiet].text);
    int free = 0;
    for (int section = std::max(0, logicalIndexAt(0)); section < count(); section = endOfSpan(section, 0) + 1) {
        const int left = sectionViewportPosition(section) + 1;
        const QString label = levelsAt(section).value(0);
        const int right = left + textWidth(font(), label);
        if (right > viewport()->width())
            break;
        if (left >= free) {
            painter.drawText(QRect(left, 0, right - left + 1, height()), Qt::AlignVCenter, label);
            free = right + 3 * cellPadding;
        }
    }
}

} // namespace runboard
