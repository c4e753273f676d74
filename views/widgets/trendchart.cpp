#include "views/widgets/trendchart.h"

#include "models/domain/coverage.h"
#include "models/domain/text.h"
#include "views/theme/theme.h"
#include "views/widgets/layouts.h"
#include "views/widgets/timescale.h"

#include <QBarSet>
#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QStackedBarSeries>
#include <QToolTip>

namespace runboard {
namespace {

constexpr int mostValueSteps = 4;

QColor seriesColour(const ChartData::Series &series, const Theme &theme)
{
    if (const Tone *tone = std::get_if<Tone>(&series.colour))
        return theme[*tone].solid;
    return theme.series.at(std::get<size_t>(series.colour) % theme.series.size());
}

double highestValue(const ChartData &data)
{
    double highest = 0;
    for (size_t point = 0; point < size_t(data.labels.size()); ++point) {
        double stack = 0;
        for (const ChartData::Series &series : data.series) {
            const double value = series.values[point].value_or(0);
            stack = data.shape == ChartData::Shape::StackedBars ? stack + value : value;
            highest = std::max(highest, stack);
        }
    }
    return highest;
}

double valueStep(const ChartData &data, double highest)
{
    if (data.unit == ChartData::Unit::Share)
        return 0.25;
    if (data.unit == ChartData::Unit::Seconds)
        return double(roundStep(Seconds(qCeil(highest)), mostValueSteps).count());
    for (qint64 power = 1;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (double(power * digit * mostValueSteps) >= highest)
                return double(power * digit);
        }
    }
}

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
    const double highest = data.unit == ChartData::Unit::Share ? 1 : std::max(1.0, highestValue(data));
    const double step = valueStep(data, highest);
    const int steps = qCeil(highest / step);
    QCategoryAxis *axis = quietAxis(widget, true);
    for (int index = 0; index <= steps; ++index) {
        const Seconds time(qRound64(index * step));
        const bool isRoundTime = data.unit == ChartData::Unit::Seconds && time % (time < 1h ? 1min : 30min) == 0s;
        axis->append(index == 0        ? numberText(0)
                         : isRoundTime ? roughDurationText(time)
                                       : data.valueText(index * step),
                     index * step);
    }
    axis->setRange(0, steps * step);
    return axis;
}

/// Around the values and not from zero, as a single point of coverage matters.
QCategoryAxis *percentAxis(const ChartData &data, const QWidget &widget)
{
    const double highest = highestValue(data);
    double lowest = highest;
    for (const ChartData::Series &series : data.series) {
        for (const std::optional<double> &value : series.values)
            lowest = std::min(lowest, value.value_or(lowest));
    }
    const int step = int(valueStep(data, highest - lowest));
    const int first = std::clamp(qCeil(lowest / step) - 1, 0, 99 / step) * step;
    const int last = std::max(first + step, qCeil(highest / step) * step);
    QCategoryAxis *axis = quietAxis(widget, true);
    for (int value = first; value <= last; value += step)
        axis->append(Tr::tr("%1%").arg(value), value);
    axis->setRange(first, last);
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
            set->setColor(seriesColour(series, theme));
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
        line->setPen(QPen(seriesColour(series, theme), 2, series.dashed ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap,
                          Qt::RoundJoin));
        // One point alone makes no line.
        line->setPointsVisible(line->count() <= 7);
        line->setMarkerSize(3);
        lines.append(line);
    }
    return lines;
}

} // namespace

QString ChartData::valueText(double value) const
{
    if (unit == Unit::Share)
        return percentText(value);
    if (unit == Unit::Percent)
        return Percent::of(value).text();
    return unit == Unit::Seconds ? durationText(Seconds(qRound64(value))) : numberText(qRound64(value));
}

QString ChartData::describe(int point) const
{
    QStringList lines{labels.at(point)};
    for (const Series &each : series) {
        if (const std::optional<double> value = each.values[size_t(point)])
            lines.append(Tr::tr("%1: %2").arg(each.name, valueText(*value)));
    }
    if (lines.size() == 1 && unit != Unit::Percent)
        return lines.first() + u'\n' + Tr::tr("Nothing");
    return (lines << remarks.value(point)).join(u'\n').trimmed();
}

TrendChart::TrendChart(const QString &title)
    : m_title((new Label(title))->strong())
    , m_view(new QChartView(new QChart))
{
    QChart *chart = m_view->chart();
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({0, 4, 4, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_view->setAccessibleName(title);
    m_view->setRenderHint(QPainter::Antialiasing);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setBackgroundRole(QPalette::Base);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_view->setMinimumHeight(fontMetrics().height() * 6);
    m_view->viewport()->setMouseTracking(true);
    m_view->viewport()->setCursor(Qt::PointingHandCursor);
    m_view->viewport()->installEventFilter(this);
    m_empty->setAlignment(Qt::AlignCenter);
    setContent(column({m_title, m_legend, {m_view, 1}, {m_empty, 1}}, 2));
    rebuild();
}

void TrendChart::setTitle(const QString &title)
{
    m_title->setText(title);
}

void TrendChart::setData(ChartData data)
{
    std::erase_if(data.series, [](const ChartData::Series &series) {
        return std::ranges::none_of(series.values, &std::optional<double>::has_value);
    });
    if (data == m_data)
        return;
    m_data = std::move(data);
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
                        seriesColour(series, theme)});
    if (m_data.marker && !entries.isEmpty())
        entries.append({m_data.marker->second, Key::Line, theme[Tone::Warning].solid});
    m_legend->setEntries(entries);
    m_empty->setText(m_data.emptyText);
    m_empty->setVisible(entries.isEmpty());
    m_view->setVisible(!entries.isEmpty());
    if (entries.isEmpty())
        return;

    QCategoryAxis *days = quietAxis(*this, false);
    QCategoryAxis *values =
        m_data.unit == ChartData::Unit::Percent ? percentAxis(m_data, *this) : valueAxis(m_data, *this);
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
    const auto count = int(m_data.labels.size());
    const int room = std::max(1, m_view->width() / (fontMetrics().horizontalAdvance(m_data.labels.first()) * 2));
    const int every = (count + room - 1) / room;
    // The last label keeps its distance from the edge, which would cut it.
    for (int point = every / 2; point < count - every / 3; point += every)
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

void TrendChart::changeEvent(QEvent *event)
{
    Card::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        rebuild();
}

} // namespace runboard
