#include "views/drawing/heatcolours.h"

#include <cmath>

namespace runboard {

HeatColours heatColours(const Heat &heat, const Theme &theme)
{
    constexpr int scaleSteps = 12;
    if (heat.level) {
        const double level = std::ceil(*heat.level * scaleSteps) / scaleSteps;
        const QColor fill =
            level == 0 ? theme[Tone::Quiet].tint : blend(theme[heat.scale].tint, theme[heat.scale].solid, level);
        // In the middle of the scale only pure black or white is readable.
        return {fill, contrast(fill, Qt::white) > contrast(fill, Qt::black) ? Qt::white : Qt::black};
    }
    // Only failures are loud.
    const Theme::Shades &shades = theme[heat.mark.tone];
    return heat.mark.tone == Tone::Bad ? HeatColours{shades.solid, theme.onSolid}
                                       : HeatColours{shades.tint, shades.text};
}

} // namespace runboard
