#pragma once

#include <QObject>
#include <QPainter>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>

namespace runboard {

/// Draws a mark, a text and a quiet note. The view draws the row's background.
class CellDelegate : public QStyledItemDelegate
{
public:
    enum class Notes { AfterText, BelowText, AtRight };

    CellDelegate(Notes notes, QObject *parent);

    /// The cells of `badgeHost` begin with the badge that is in the first column; -1 for none.
    void setLayout(Notes notes, int badgeHost);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    Notes m_notes;
    int m_badgeHost = -1;
};

} // namespace runboard
