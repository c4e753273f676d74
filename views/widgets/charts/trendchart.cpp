#include "views/widgets/charts/trendchart.h"

#include "models/items/roles.h"
#include "views/drawing/chartpicture.h"
#include "views/drawing/painting.h"
#include "views/widgets/controls/exportactions.h"
#include "views/widgets/controls/layouts.h"
#include <QAbstractAxis>
#include <QAbstractSeries>
#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QChartView>
#include <QFrame>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QPen>
#include <QPointF>
#include <QSizePolicy>
#include <QStackedBarSeries>
#include <QToolTip>

namespace runboard {
namespace {

QCategoryAxis *quietAxis(const QWidget &widget, bool hasGrid)
{
    const Theme &theme = Theme::of(widget.palette());
    auto *axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setLabelsFont(fonts::small(widget.font()));
    axis->setLabelsColor(theme[Tone::Quiet].text);
    axis->setTruncateLabels(false);
    axis->setLineVisible(false);
    axis->setGridLineVisible(hasGrid);
    axis->setGridLineColor(theme.border);
    axis->setStartValue(-1);
    return axis;
}

QCategoryAxis *valueAxis(const ChartData &data, const QWidget &widget)
{
    const QList<std::pair<double, QString>> ticks = data.ticks();
    QCategoryAxis *axis = quietAxis(widget, true);
    for (const auto &[value, label] : ticks)
        axis->append(label, value);
    axis->setRange(ticks.first().first, ticks.last().first);
    return axis;
}

QList<QAbstractSeries *> seriesOf(const ChartData &data, const Theme &theme)
{
    if (data.shape == ChartData::Shape::StackedBars) {
        auto *bars = new QStackedBarSeries;
        bars->setBarWidth(std::min(0.78, double(data.labels.size()) / 12));
        for (const ChartData::Series &series : data.series) {
            auto *set = new QBarSet({});
            for (const std::optional<double> &value : series.values)
                set->append(value.value_or(0));
            set->setColor(theme.colourOf(series.colour));
            set->setPen(Qt::NoPen);
            bars->append(set);
        }
        return {bars};
    }
    QList<QAbstractSeries *> lines;
    for (const ChartData::Series &series : data.series) {
        auto *line = new QLineSeries;
        for (size_t point = 0; point < series.values.size(); ++point) {
            if (series.values[point])
                line->append(double(point), *series.values[point]);
        }
        line->setPen(QPen(theme.colourOf(series.colour), 2, series.dashed ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap,
                          Qt::RoundJoin));
        // One point alone makes no line.
        line->setPointsVisible(line->count() <= 7);
        line->setMarkerSize(3);
        lines.append(line);
    }
    return lines;
}

} // namespace

TrendChart::TrendChart(const QString &title)
    : m_title((new Label(title))->strong())
    , m_view(new QChartView(new QChart))
{
    QChart *chart = m_view->chart();
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({0, fontMetrics().height() / 3, 4, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_view->setAccessibleName(title);
    m_view->setRenderHint(QPainter::Antialiasing);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setBackgroundRole(QPalette::Base);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->viewport()->setFocusPolicy(Qt::NoFocus);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // The title and a legend of up to three lines take the rest.
    m_view->setMinimumHeight(fontMetrics().height() * 4);
    setMinimumHeight(fontMetrics().height() * 8 + 30);
    m_view->viewport()->setMouseTracking(true);
    m_view->viewport()->setCursor(Qt::PointingHandCursor);
    m_view->viewport()->installEventFilter(this);
    m_empty->setAlignment(Qt::AlignCenter);
    setContent(column({m_title, m_legend, {m_view, 1}, {m_empty, 1}}, 2));
    setAccessibleName(title);
    offerPicture(*this, [this] { return chartPicture(m_title->text(), m_data, {900, 420}, font()); });
    m_view->setContextMenuPolicy(Qt::NoContextMenu);
    setFocusPolicy(Qt::TabFocus);
    rebuild();
}

void TrendChart::setTitle(const QString &title)
{
    m_title->setText(title);
    setAccessibleName(title);
}

void TrendChart::setData(ChartData data)
{
    data.dropEmptySeries();
    if (data == m_data)
        return;
    m_data = std::move(data);
    m_current.reset();
    setAccessibleDescription(m_data.series.empty() ? m_data.emptyText : m_data.describe(int(m_data.labels.size()) - 1));
    rebuild();
}

void TrendChart::rebuild()
{
    QChart *chart = m_view->chart();
    chart->removeAllSeries();
    for (QAbstractAxis *axis : chart->axes()) {
        chart->removeAxis(axis);
        delete axis;
    }

    const Theme &theme = Theme::of(palette());
    using Key = Legend::Entry::Key;
    QList<Legend::Entry> entries;
    for (const ChartData::Series &series : m_data.series)
        entries.append({series.name,
                        m_data.shape == ChartData::Shape::StackedBars ? Key::Square
                            : series.dashed                           ? Key::Dashes
                                                                      : Key::Line,
                        theme.colourOf(series.colour)});
    if (m_data.marker && !entries.isEmpty())
        entries.append({m_data.marker->second, Key::Line, theme[Tone::Warning].solid});
    m_legend->setEntries(entries);
    m_empty->setText(m_data.emptyText);
    m_empty->setVisible(entries.isEmpty());
    m_view->setVisible(!entries.isEmpty());
    if (entries.isEmpty())
        return;

    QCategoryAxis *days = quietAxis(*this, false);
    QCategoryAxis *values = valueAxis(m_data, *this);
    const std::pair range(values->min(), values->max());
    chart->addAxis(days, Qt::AlignBottom);
    chart->addAxis(values, Qt::AlignLeft);
    QList<QAbstractSeries *> drawn = seriesOf(m_data, theme);
    if (m_data.marker) {
        auto *line = new QLineSeries;
        line->append({{double(m_data.marker->first), range.first}, {double(m_data.marker->first), range.second}});
        line->setPen(QPen(theme[Tone::Warning].solid, 1.5));
        drawn.append(line);
    }
    for (QAbstractSeries *series : std::as_const(drawn)) {
        chart->addSeries(series);
        series->attachAxis(days);
        series->attachAxis(values);
    }
    // Attaching a series makes the axes fit it.
    values->setRange(range.first, range.second);
    days->setRange(-0.5, double(m_data.labels.size()) - 0.5);
    labelDays();
}

void TrendChart::labelDays()
{
    auto *days = qobject_cast<QCategoryAxis *>(m_view->chart()->axes(Qt::Horizontal).value(0));
    if (!days)
        return;
    for (const QString &label : days->categoriesLabels())
        days->remove(label);
    for (const int point :
         m_data.labelledPoints(m_view->width() / (fontMetrics().horizontalAdvance(m_data.labels.first()) * 2)))
        days->append(m_data.labels[point], point);
}

std::optional<int> TrendChart::pointAt(QPoint position) const
{
    const QRectF plot = m_view->chart()->plotArea();
    if (m_data.series.empty() || !plot.contains(position))
        return std::nullopt;
    const auto count = int(m_data.labels.size());
    return std::min(count - 1, int((position.x() - plot.left()) / plot.width() * count));
}

bool TrendChart::eventFilter(QObject *watched, QEvent *event)
{
    // The view would answer it by hiding ours.
    if (event->type() == QEvent::ToolTip)
        return true;
    if (event->type() == QEvent::Resize)
        labelDays();
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonRelease) {
        const auto *mouse = static_cast<QMouseEvent *>(event);
        const std::optional<int> point = pointAt(mouse->pos());
        if (point && mouse->button() == Qt::LeftButton)
            emit pointClicked(*point);
        else
            QToolTip::showText(mouse->globalPosition().toPoint(),
                               point ? plainToolTip(m_data.describe(*point)) : QString(), m_view);
    }
    return Card::eventFilter(watched, event);
}

void TrendChart::keyPressEvent(QKeyEvent *event)
{
    const auto count = int(m_data.labels.size());
    const int step = int(event->key() == Qt::Key_Right) - int(event->key() == Qt::Key_Left);
    const bool opens = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (m_data.series.empty() || (step == 0 && !opens))
        return Card::keyPressEvent(event);
    m_current = m_current ? std::clamp(*m_current + step, 0, count - 1) : count - 1;
    if (opens)
        return emit pointClicked(*m_current);
    const QRectF plot = m_view->chart()->plotArea();
    const QPointF spot(plot.left() + plot.width() * (*m_current + 0.5) / count, plot.center().y());
    setAccessibleDescription(m_data.describe(*m_current));
    QToolTip::showText(m_view->mapToGlobal(spot.toPoint()), plainToolTip(accessibleDescription()), this);
}

void TrendChart::paintEvent(QPaintEvent *event)
{
    Card::paintEvent(event);
    if (!hasFocus())
        return;
    QPainter painter(this);
    drawBox(painter, rect(), Qt::transparent, Theme::of(palette())[Tone::Accent].solid, 8);
}

void TrendChart::changeEvent(QEvent *event)
{
    Card::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        rebuild();
}

} // namespace runboard
