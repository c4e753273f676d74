#pragma once

#include <QPainter>

#include <functional>

namespace runboard {

/// A drawing that owns its data and needs no widget, so any thread can put it on any device. It is always in the light
/// theme, for paper and other people's screens.
struct Picture
{
    QString title;
    QSize size;
    std::function<void(QPainter &)> paint;

    /// At twice its size, to stay sharp.
    QByteArray png() const;
    QByteArray svg() const;
};

/// In pixels, which mean the same on every device.
QFont pictureFont(QFont font, int pixels = 12);

} // namespace runboard
