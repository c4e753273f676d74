#pragma once

namespace runboard {

enum ItemRole {
    /// The raw value behind the text.
    SortRole = Qt::UserRole,
    /// A pointer to the Cell, which is valid until the model changes.
    CellRole,
    /// Quiet text after the text.
    NoteRole,
    /// The Link of a heatmap's cell.
    LinkRole,
    /// The row's stable key.
    KeyRole,
    FirstOwnRole,
};

/// Qt reads a tooltip as HTML when it looks like HTML, so every tooltip is made by this.
QString plainToolTip(const QString &text);

} // namespace runboard
