#pragma once

#include "models/topics/output/mark.h"

#include <QColor>
#include <QFont>
#include <QPalette>
#include <variant>

namespace runboard {

/// The colours that a QPalette has no place for. Which theme is in force follows from the palette.
struct Theme
{
    struct Shades
    {
        /// Readable on a card, and on `tint`.
        QColor text;
        QColor solid;
        QColor tint;
    };

    QColor window;
    QColor card;
    QColor border;
    QColor hover;
    /// Readable on any `solid`.
    QColor onSolid;
    /// In the order of Tone.
    std::array<Shades, 6> tones;
    std::array<QColor, 6> series;

    static const Theme &light();
    static const Theme &dark();
    static const Theme &of(const QPalette &palette);

    const Shades &operator[](Tone tone) const { return tones.at(size_t(tone)); }
    QPalette palette() const;
    /// Of a chart's series: a tone, or a place among `series`.
    QColor colourOf(const std::variant<Tone, size_t> &colour) const;
};

QColor blend(const QColor &from, const QColor &to, double share);
/// The ratio that WCAG defines, from 1 to 21. Text needs 4.5.
double contrast(const QColor &one, const QColor &other);

namespace fonts {
QFont strong(QFont font, double scale = 1);
QFont small(QFont font);
QFont code(const QFont &beside);
} // namespace fonts

} // namespace runboard
