#pragma once

#include "views/widgets/controls/layouts.h"
#include <QSplitter>
#include <QVariantMap>
#include <vector>

namespace runboard {

/// Widgets beside or above each other, with gaps that the user can drag.
class Panes : public QSplitter
{
    Q_OBJECT

public:
    struct Pane
    {
        QWidget *widget;
        /// Its part of the room, until the user drags. With 0 it has the size that it asks for.
        int stretch = 0;
    };

    /// `key` names the sizes in the settings, so it never changes.
    Panes(Qt::Orientation orientation, const QString &key, std::initializer_list<Pane> panes);

    /// Empty until the user drags.
    QByteArray arrangement() const;
    void arrange(const QByteArray &state);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;

private:
    void shareOut();

    std::vector<Pane> m_panes;
    bool m_isDragged = false;
};

/// How the user has left the panes and the columns inside `parent`, by their keys.
QVariantMap arrangementOf(const QWidget &parent);
void arrangeWithin(const QWidget &parent, const QVariantMap &arrangement);

} // namespace runboard
