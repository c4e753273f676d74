#pragma once

#include "models/domain/runs/outcome.h"

#include <QAbstractItemModel>

namespace runboard {

/// What kind of news something is. The theme gives it a colour.
enum class Tone : quint8 { Plain, Quiet, Accent, Good, Warning, Bad };

/// The shape that says the same as the colour.
enum class Glyph : quint8 { None, Check, Cross, Clock, Triangle, Question, Dash, Pause, Dot, Ring, Slash, Retry };

struct Mark
{
    Glyph glyph = Glyph::None;
    Tone tone = Tone::Plain;

    bool operator==(const Mark &) const = default;
};

Mark markOf(Outcome outcome);
inline constexpr Mark flakyMark{Glyph::Retry, Tone::Warning};

/// An action says what a click does, and nothing about its row.
enum class CellStyle : quint8 { Plain, Strong, Pill, Action, Heading };

enum ItemRole {
    /// The raw value behind the text.
    SortRole = Qt::UserRole,
    /// A Mark to draw before the text.
    MarkRole,
    /// The Tone of the text.
    ToneRole,
    /// A CellStyle.
    StyleRole,
    /// Quiet text after the text.
    NoteRole,
    /// The Link that activating the row follows.
    LinkRole,
    /// The address of the row's page on its service.
    UrlRole,
    /// The row's stable key.
    KeyRole,
    /// A QList<int>, drawn as small bars in place of the text.
    BarsRole,
    /// A QList<Tone>, drawn as a row of tiles in place of the text.
    TilesRole,
    /// A share from 0 to 1, drawn as one bar in place of the text.
    ShareRole,
    FirstOwnRole,
};

/// The index behind a proxy's; any other stays as it is.
QModelIndex sourceOf(const QModelIndex &index);

/// Among the top rows; invalid if none has that key.
QModelIndex indexOfKey(const QAbstractItemModel &model, const QString &key);

/// Qt reads a tooltip as HTML when it looks like HTML, so every tooltip is made by this.
QString plainToolTip(const QString &text);

} // namespace runboard
