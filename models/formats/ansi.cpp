#include "models/formats/ansi.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

using Colour = StyledSpan::Colour;

Colour nearestColour(int red, int green, int blue)
{
    const int half = std::max({red, green, blue, 1}) / 2;
    return Colour((red > half) | (green > half) << 1 | (blue > half) << 2);
}

/// Takes the arguments of a 38 or 48 from the front of `codes`.
Colour takeExtendedColour(QList<int> &codes)
{
    const auto take = [&] { return codes.isEmpty() ? 0 : codes.takeFirst(); };
    if (take() == 2) {
        const std::array rgb{take(), take(), take()};
        return nearestColour(rgb[0], rgb[1], rgb[2]);
    }
    const int index = take();
    const int cube = index - 16;
    if (index < 16)
        return Colour(index % 8);
    return index < 232 ? nearestColour(cube / 36, cube / 6 % 6, cube % 6) : Colour::White;
}

void applyCodes(const QString &parameters, StyledSpan &style)
{
    QList<int> codes;
    for (const QString &code : parameters.split(u';'))
        codes.append(code.toInt());
    while (!codes.isEmpty()) {
        const int code = codes.takeFirst();
        if (code == 0 || code == 1 || code == 22)
            style.bold = code == 1;
        if (code == 0 || code == 39)
            style.colour.reset();
        else if (code == 38)
            style.colour = takeExtendedColour(codes);
        else if (code == 48)
            takeExtendedColour(codes);
        else if ((code / 10 == 3 || code / 10 == 9) && code % 10 < 8)
            style.colour = Colour(code % 10);
    }
}

} // namespace

QList<StyledSpan> styledSpans(const QString &line)
{
    static const QRegularExpression code(uR"(\x1b\[([0-9;]*)m|\z)"_s);
    QList<StyledSpan> spans;
    StyledSpan style;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : code.globalMatch(line)) {
        style.text = printable(line.sliced(done, match.capturedStart() - done));
        if (!style.text.isEmpty())
            spans.append(style);
        applyCodes(match.captured(1), style);
        done = match.capturedEnd();
    }
    return spans;
}

} // namespace runboard
