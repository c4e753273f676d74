#pragma once

#include "models/analysis/coverage/history.h"
#include "models/formats/coverage/comparison.h"

namespace runboard {

/// One measure of the Coverage Diff table, as text. What is not known is "?".
struct DiffMeasure
{
    enum class Trend : quint8 { None, Better, Worse };

    QString name;
    QString base;
    QString head;
    QString change;
    QString patch;
    Trend trend = Trend::None;
};

/// Coverage; then files, lines, hits, misses and partials, where the source counts them.
std::vector<DiffMeasure> diffTable(const CoverageDiff &diff);

/// "3, 7–9".
QString lineRangesText(const std::vector<int> &lines);
/// An absent state is a line that is not tracked.
QString lineStateText(std::optional<LineState> state);

/// The indirect changes of one kind in one file.
struct IndirectSpan
{
    std::vector<int> lines;
    /// "covered → missed".
    QString text;
    bool isBetter = false;
};

std::vector<IndirectSpan> indirectSpans(const FileComparison &file);

/// Absent unless both have lines.
std::optional<Percent> changeBetween(const CoverageCounts &base, const CoverageCounts &head);

/// Its figure, or "incomplete: 5 of 6".
QString coveragePointText(const CoveragePoint &point);

} // namespace runboard
