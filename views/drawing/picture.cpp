#include "views/drawing/picture.h"

#include "views/drawing/theme.h"

#include <QBuffer>
#include <QImage>
#include <QSvgGenerator>

namespace runboard {
namespace {

/// A larger picture is drawn smaller, so that a history of thousands of runs cannot take all memory.
constexpr double mostPixels = 60e6;

void paintOn(QPaintDevice &device, const Picture &picture, double scale)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, picture.size), Theme::light().card);
    picture.paint(painter);
}

} // namespace

QByteArray Picture::png() const
{
    const double scale = std::min(2.0, std::sqrt(mostPixels / size.width() / size.height()));
    QImage image(size * scale, QImage::Format_RGB32);
    image.fill(Theme::light().card);
    paintOn(image, *this, scale);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray Picture::svg() const
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setViewBox(QRect({}, size));
    // Qt 6.4 writes a title as it is, markup and all, so the picture has its own in the drawing only.
    generator.setTitle({});
    generator.setDescription({});
    paintOn(generator, *this, 1);
    return buffer.data();
}

QFont pictureFont(QFont font, int pixels)
{
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace runboard
