#pragma once

#include "models/topics/output/mark.h"
#include <QColor>
#include <QPaintEvent>
#include <QWidget>

namespace runboard {

/// Keys in a line, or in several where they do not fit.
class Legend : public QWidget
{
public:
    struct Entry
    {
        enum class Key { Square, Line, Dashes, Mark };

        QString text;
        Key key = Key::Square;
        QColor colour;
        Mark mark;
    };

    Legend();

    void setEntries(QList<Entry> entries);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    /// Where each entry goes.
    QList<QRect> places(int width) const;

    QList<Entry> m_entries;
};

} // namespace runboard
