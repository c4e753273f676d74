#pragma once

#include "models/domain/base/text.h"
#include "models/domain/projects/links.h"
#include "models/domain/runs/statistics.h"
#include "models/topics/output/mark.h"
#include "models/topics/output/value.h"
#include <QVariant>

namespace runboard {

enum class CellStyle : quint8 {
    Plain,
    Strong,
    Pill,
    Heading,
    /// Its tiles, bars or share are drawn, and its text only describes them.
    Picture,
};

/// When a job or a step waited and ran, counted from the start of its attempt.
struct TimeSpan
{
    Seconds queued{};
    Seconds started{};
    Seconds ended{};
    Tone tone = Tone::Quiet;
    bool isOnPath = false;
    /// A job that is off the critical path is drawn faint, unless something went wrong with it.
    bool isFaint = false;
};

/// What a person sees in one cell of a table. Its texts are still to be made printable and escaped.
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
    std::optional<TimeSpan> span;
    /// For a report that can show them.
    QList<Anchor> links;

    /// With its mark as a character, and its note.
    QString plainText() const;

    /// How a number, a time or a text is shown unless its column says otherwise.
    static Cell of(const Value &value, Time now);
    static Cell number(qint64 number);
    static Cell duration(std::optional<Seconds> duration);
    static Cell passRate(PassCount results);
    static Cell age(Time time, Time now);
    static Cell pill(const QString &text, Mark mark);
    static Cell outcome(Outcome outcome);
    /// A headline in bold over its detail.
    static Cell lines(const Summary &words);
    static Cell job(const Execution &job);
    static Cell job(const JobMention &job);
};

} // namespace runboard
