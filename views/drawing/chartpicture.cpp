#include "views/drawing/chartpicture.h"

#include "models/domain/base/text.h"
#include "views/drawing/theme.h"

namespace runboard {
namespace {

constexpr int chartMargin = 8;
constexpr int chartLine = 16;

/// Returns where it ends.
double paintChartLegend(QPainter &painter, const ChartData &data, const QRectF &room)
{
    const Theme &theme = Theme::light();
    QPointF at = room.topLeft();
    const auto add = [&](const QString &name, const QPen &pen) {
        const QString text = painter.fontMetrics().elidedText(printable(name), Qt::ElideRight, int(room.width()) - 20);
        const int width = painter.fontMetrics().horizontalAdvance(text) + 16;
        if (at.x() + width > room.right() && at.x() > room.left())
            at = {room.left(), at.y() + chartLine};
        painter.setPen(pen);
        painter.drawLine(at + QPointF(0, 8), at + QPointF(11, 8));
        painter.setPen(theme[Tone::Quiet].text);
        painter.drawText(at + QPointF(16, 12), text);
        at.rx() += width + 12;
    };
    for (const ChartData::Series &series : data.series)
        add(series.name,
            QPen(theme.colourOf(series.colour), data.shape == ChartData::Shape::Lines ? 2 : 9,
                 series.dashed ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap));
    if (data.marker)
        add(data.marker->second, QPen(theme[Tone::Warning].solid, 2));
    return at.y() + chartLine;
}

void paintChartSeries(QPainter &painter, const ChartData &data, const std::function<QPointF(double, double)> &place)
{
    const double halfBar = std::min(0.78, double(data.labels.size()) / 12) / 2;
    std::vector<double> stacked(size_t(data.labels.size()));
    for (const ChartData::Series &series : data.series) {
        const QColor colour = Theme::light().colourOf(series.colour);
        QPolygonF line;
        for (size_t index = 0; index < series.values.size(); ++index) {
            const std::optional<double> &value = series.values[index];
            const auto point = double(index);
            if (value && data.shape == ChartData::Shape::Lines) {
                line.append(place(point, *value));
            } else if (value) {
                const double bottom = std::exchange(stacked[index], stacked[index] + *value);
                painter.fillRect(QRectF(place(point - halfBar, stacked[index]), place(point + halfBar, bottom)),
                                 colour);
            }
        }
        painter.setPen(QPen(colour, 1.6, series.dashed ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter.drawPolyline(line);
        painter.setPen(QPen(colour, 3));
        // One point alone makes no line.
        if (line.size() <= 7) {
            for (const QPointF &point : line)
                painter.drawEllipse(point, 1, 1);
        }
    }
}

void paintChart(QPainter &painter, const QString &title, const ChartData &data, QSize size, const QFont &font)
{
    const Theme &theme = Theme::light();
    QRectF room = QRect({}, size).adjusted(chartMargin, chartMargin, -chartMargin, -chartMargin);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont bold = pictureFont(font, 13);
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(theme[Tone::Plain].text);
    painter.drawText(room.topLeft() + QPointF(0, 12), printable(title));
    painter.setFont(pictureFont(font, 11));
    room.setTop(room.top() + chartLine + 2);
    if (data.series.empty()) {
        painter.setPen(theme[Tone::Quiet].text);
        return painter.drawText(room, Qt::AlignCenter, data.emptyText);
    }

    const QFontMetrics metrics = painter.fontMetrics();
    const QList<std::pair<double, QString>> ticks = data.ticks();
    int gutter = 0;
    for (const auto &[value, label] : ticks)
        gutter = std::max(gutter, metrics.horizontalAdvance(label) + 6);
    const QRectF plot(QPointF(room.left() + gutter, paintChartLegend(painter, data, room) + 10),
                      room.bottomRight() - QPointF(0, chartLine));
    const auto place = [&](double point, double value) {
        return QPointF(
            plot.left() + plot.width() * (point + 0.5) / double(data.labels.size()),
            plot.bottom() - plot.height() * (value - ticks.first().first) / (ticks.last().first - ticks.first().first));
    };

    for (const auto &[value, label] : ticks) {
        const double y = place(0, value).y();
        painter.setPen(theme.border);
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
        painter.setPen(theme[Tone::Quiet].text);
        painter.drawText(QPointF(plot.left() - 6 - metrics.horizontalAdvance(label), y + 4), label);
    }
    for (const int point :
         data.labelledPoints(int(plot.width()) / (metrics.horizontalAdvance(data.labels.first()) * 2)))
        painter.drawText(
            QPointF(place(point, 0).x() - metrics.horizontalAdvance(data.labels[point]) / 2.0, room.bottom() - 1),
            data.labels[point]);
    paintChartSeries(painter, data, place);
    if (data.marker) {
        painter.setPen(QPen(theme[Tone::Warning].solid, 1.5));
        painter.drawLine(place(data.marker->first, ticks.first().first), place(data.marker->first, ticks.last().first));
    }
}

} // namespace

Picture chartPicture(const QString &title, ChartData data, QSize size, const QFont &font)
{
    data.dropEmptySeries();
    return {title, size, [=](QPainter &painter) { paintChart(painter, title, data, size, font); }};
}

} // namespace runboard
