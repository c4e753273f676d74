#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/runs/statistics.h"
#include "models/items/roles.h"

#include <QVariant>

namespace runboard {

/// What one cell of a table shows.
struct Cell
{
    QString text;
    /// What it sorts by, if not its text.
    QVariant value;
    Mark mark;
    Tone tone = Tone::Plain;
    QString note;
    /// By default its text, which may be cut off in the view.
    QString toolTip;
    CellStyle style = CellStyle::Plain;
    /// In place of `toolTip`. Local time is slow to work out, so that waits for a hover.
    std::optional<Time> exactTime;
    QList<int> bars;
    QList<Tone> tiles;
    std::optional<double> share;

    QVariant data(int role) const;

    static Cell number(qint64 number);
    static Cell duration(std::optional<Seconds> duration);
    static Cell passRate(PassCount results);
    static Cell age(Time time, Time now);
    static Cell job(const Execution &job);
    static Cell job(const JobMention &job);
};

Mark markOf(const Execution &job);
Mark markOf(const Message &message);

} // namespace runboard
