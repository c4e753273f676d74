#pragma once

#include <QStyledItemDelegate>

namespace runboard {

/// Draws a mark, a text and a quiet note. The view draws the row's background.
class CellDelegate : public QStyledItemDelegate
{
public:
    enum class Notes { AfterText, BelowText, AtRight };

    explicit CellDelegate(Notes notes, QObject *parent);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    Notes m_notes;
};

} // namespace runboard
