#include "views/widgets/lists/timelineview.h"

#include "models/domain/base/text.h"
#include "views/drawing/painting.h"
#include "views/drawing/timescale.h"

#include "models/items/sortproxy.h"
#include <QHeaderView>

namespace runboard {
namespace {

TimeScale scaleIn(const QRect &cell, const TimelineModel &model)
{
    return {model.length(), double(cell.left() + 2 * cellPadding), double(cell.width() - 4 * cellPadding)};
}

class SpanDelegate : public CellDelegate
{
public:
    SpanDelegate(const TimelineModel &model, QObject *parent)
        : CellDelegate(Notes::AfterText, parent)
        , m_model(model)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::of(option.palette);
        const TimeScale scale = scaleIn(option.rect, m_model);
        for (Seconds tick = 0s; tick <= scale.length; tick += scale.step())
            painter->fillRect(qRound(scale.x(tick)), option.rect.top(), 1, option.rect.height(), theme.border);

        const QVariant value = index.data(TimelineModel::SpanRole);
        if (!value.isValid())
            return;
        const auto span = value.value<TimeSpan>();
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
    const TimelineModel &m_model;
};

class TimeHeader : public QHeaderView
{
public:
    TimeHeader(const TimelineModel &model, QWidget *parent)
        : QHeaderView(Qt::Horizontal, parent)
        , m_model(model)
    {
    }

protected:
    void paintSection(QPainter *painter, const QRect &rect, int section) const override
    {
        painter->save();
        QHeaderView::paintSection(painter, rect, section);
        painter->restore();
        if (section != TimelineModel::SpanColumn)
            return;
        const TimeScale scale = scaleIn(rect, m_model);
        painter->setFont(fonts::small(font()));
        painter->setPen(Theme::of(palette())[Tone::Quiet].text);
        for (Seconds tick = 0s; tick <= scale.length; tick += scale.step()) {

            painter->drawText(QRectF(scale.x(tick) - 45, rect.top(), 90, rect.height()), Qt::AlignCenter,
                              tickText(tick));
        }
    }

private:
    const TimelineModel &m_model;
};

} // namespace

TimelineView::TimelineView(TimelineModel *model)
    : ItemTree(new SortProxy(model, model), Tr::tr("Timeline of jobs"), {})
{
    setHeader(new TimeHeader(*model, this));
    header()->setSectionResizeMode(QHeaderView::Fixed);
    header()->setSectionResizeMode(TimelineModel::SpanColumn, QHeaderView::Stretch);
    makeArrangeable(u"Timeline"_s);
    setItemDelegateForColumn(TimelineModel::SpanColumn, new SpanDelegate(*model, this));
    setTextElideMode(Qt::ElideMiddle);
    setFont(fonts::small(font()));
    // The scale changes with the jobs.
    connect(model, &QAbstractItemModel::dataChanged, header()->viewport(), qOverload<>(&QWidget::update));
}

void TimelineView::showRow(const QModelIndex &ofTheModel)
{
    setCurrentIndex(static_cast<SortProxy *>(model())->mapFromSource(ofTheModel));
}

void TimelineView::updateGeometries()
{
    const auto fit = [this](int column, int width) {
        // One that the user has dragged is no longer fixed.
        if (column < header()->count() && header()->sectionResizeMode(column) == QHeaderView::Fixed)
            header()->resizeSection(column, width);
    };
    const auto widthOf = [this](const QString &text) {
        return fontMetrics().horizontalAdvance(text) + 3 * cellPadding;
    };
    fit(TimelineModel::NameColumn, std::min(width() * 42 / 100, fontMetrics().averageCharWidth() * 56));
    fit(TimelineModel::DurationColumn, widthOf(durationText(3599s)));
    fit(TimelineModel::SlackColumn, widthOf(Tr::tr("on the path in %1").arg(percentText(1))));
    ItemTree::updateGeometries();
}

void TimelineView::resizeEvent(QResizeEvent *event)
{
    ItemTree::resizeEvent(event);
    // The bold names still mark the path.
    setColumnHidden(TimelineModel::SlackColumn, width() < fontMetrics().averageCharWidth() * 95);
}

} // namespace runboard
