#pragma once

#include "models/items/roles.h"

#include <QWidget>

namespace runboard {

/// A line of keys. What does not fit is left to its tooltip.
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

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    int widthOf(const Entry &entry) const;

    QList<Entry> m_entries;
};

} // namespace runboard
