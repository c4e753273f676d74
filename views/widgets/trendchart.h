#pragma once

#include "models/domain/timestamps.h"
#include "views/widgets/card.h"
#include "views/widgets/labels.h"
#include "views/widgets/legend.h"

class QChartView;

namespace runboard {

struct ChartData
{
    enum class Shape { StackedBars, Lines };
    enum class Unit { Count, Share, Seconds, Percent };

    struct Series
    {
        QString name;
        /// A tone, or a place among the theme's series colours.
        std::variant<Tone, size_t> colour;
        std::vector<std::optional<double>> values;
        bool dashed = false;

        bool operator==(const Series &) const = default;
    };

    Shape shape = Shape::Lines;
    Unit unit = Unit::Count;
    /// One a point.
    QStringList labels;
    /// A line for each point's tooltip, or none.
    QStringList remarks;
    std::vector<Series> series;
    QString emptyText;
    /// A vertical line at a point, and what happened there.
    std::optional<std::pair<int, QString>> marker;

    bool operator==(const ChartData &) const = default;
    QString valueText(double value) const;
    QString describe(int point) const;
};

/// A titled chart. Qt Charts stays inside this class.
class TrendChart : public Card
{
    Q_OBJECT

public:
    explicit TrendChart(const QString &title);

    void setTitle(const QString &title);
    void setData(ChartData data);
    const ChartData &chartData() const { return m_data; }

signals:
    void pointClicked(int point);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void rebuild();
    void labelDays();
    std::optional<int> pointAt(QPoint position) const;

    ChartData m_data;
    Label *m_title;
    Legend *m_legend = new Legend;
    Label *m_empty = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QChartView *m_view;
};

} // namespace runboard
