#include "views/drawing/theme.h"

#include <QColorSpace>
#include <QFontDatabase>

namespace runboard {

const Theme &Theme::light()
{
    static const Theme theme{
        .window = 0xf4f5f8,
        .card = 0xffffff,
        .border = 0xdfe2e9,
        .hover = 0xf0f2f7,
        .onSolid = 0xffffff,
        .tones = {{
            {0x1a2030, 0x1a2030, 0xe6e8ee},
            {0x5c6578, 0x98a1b3, 0xe8eaf0},
            {0x2a58c8, 0x2c5dd1, 0xe4ebfc},
            {0x176a4b, 0x3a9c78, 0xd3ebe0},
            {0x875a00, 0xc98a08, 0xfbeccb},
            {0xb92f24, 0xcf3a2c, 0xfde6e2},
        }},
        .series = {0x2c5dd1, 0xc98a08, 0x7d59c9, 0xcf3a2c, 0x17939c, 0x98a1b3},
    };
    return theme;
}

const Theme &Theme::dark()
{
    static const Theme theme{
        .window = 0x13161d,
        .card = 0x1c2029,
        .border = 0x2d323e,
        .hover = 0x252a35,
        .onSolid = 0x13161d,
        .tones = {{
            {0xe6e9f0, 0xe6e9f0, 0x2e333f},
            {0x9ba4b6, 0x69738a, 0x2e333f},
            {0x86abf8, 0x7aa2f7, 0x24304c},
            {0x62cfa6, 0x3fae85, 0x1d4336},
            {0xe8b23f, 0xdba226, 0x43351a},
            {0xf88573, 0xf26a55, 0x47241f},
        }},
        .series = {0x7aa2f7, 0xdba226, 0xb294f0, 0xf26a55, 0x3cbcc4, 0x69738a},
    };
    return theme;
}

const Theme &Theme::of(const QPalette &palette)
{
    return qGray(palette.color(QPalette::Window).rgb()) < 128 ? dark() : light();
}

QPalette Theme::palette() const
{
    const QColor text = (*this)[Tone::Plain].text;
    QPalette palette(text, card, hover, border, border, text, text, card, window);
    palette.setColor(QPalette::AlternateBase, hover);
    palette.setColor(QPalette::PlaceholderText, (*this)[Tone::Quiet].text);
    palette.setColor(QPalette::Link, (*this)[Tone::Accent].text);
    palette.setColor(QPalette::Highlight, (*this)[Tone::Accent].solid);
    palette.setColor(QPalette::HighlightedText, onSolid);
    palette.setColor(QPalette::ToolTipBase, card);
    palette.setColor(QPalette::ToolTipText, text);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::Link})
        palette.setColor(QPalette::Disabled, role, (*this)[Tone::Quiet].solid);
    return palette;
}

QColor Theme::colourOf(const std::variant<Tone, size_t> &colour) const
{
    if (const Tone *tone = std::get_if<Tone>(&colour))
        return (*this)[*tone].solid;
    return series.at(std::get<size_t>(colour) % series.size());
}

QColor blend(const QColor &from, const QColor &to, double share)
{
    const auto mix = [share](int start, int end) { return qRound(start + (end - start) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

double contrast(const QColor &one, const QColor &other)
{
    static const QColorTransform toLinear =
        QColorSpace(QColorSpace::SRgb).transformationToColorSpace(QColorSpace::SRgbLinear);
    const auto brightness = [](const QColor &colour) {
        const QColor linear = toLinear.map(colour);
        return 0.2126 * linear.redF() + 0.7152 * linear.greenF() + 0.0722 * linear.blueF() + 0.05;
    };
    const double ratio = brightness(one) / brightness(other);
    return std::max(ratio, 1 / ratio);
}

QFont fonts::strong(QFont font, double scale)
{
    font.setWeight(QFont::DemiBold);
    font.setPointSizeF(font.pointSizeF() * scale);
    return font;
}

QFont fonts::small(QFont font)
{
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

QFont fonts::code(const QFont &beside)
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(beside.pointSizeF() * 0.92);
    return font;
}

} // namespace runboard
