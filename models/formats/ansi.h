#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace runboard {

struct StyledSpan
{
    /// In ANSI's order. Bright and exact colours become the nearest of these, so that a theme can keep them readable.
    enum class Colour : quint8 { Black, Red, Green, Yellow, Blue, Magenta, Cyan, White };

    QString text;
    std::optional<Colour> colour;
    bool bold = false;

    bool operator==(const StyledSpan &) const = default;
};

/// One line, split at its colour codes. Every other control sequence is dropped.
QList<StyledSpan> styledSpans(const QString &line);

} // namespace runboard
