#pragma once

#include "models/topics/output/mark.h"
#include <variant>

namespace runboard {

struct ChartData
{
    enum class Shape { StackedBars, Lines };
    enum class Unit { Count, Mean, Share, Seconds, Percent };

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
    /// The labelled values of the vertical axis, from its bottom to its top.
    QList<std::pair<double, QString>> ticks() const;
    /// The points to label along a horizontal axis that has room for so many labels.
    QList<int> labelledPoints(int room) const;
    void dropEmptySeries();
};

} // namespace runboard
