#pragma once

#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// What kind of news something is. The theme gives it a colour.
enum class Tone : quint8 { Plain, Quiet, Accent, Good, Warning, Bad };

/// The shape that says the same as the colour.
enum class Glyph : quint8 { None, Check, Cross, Clock, Triangle, Question, Dash, Pause, Dot, Ring, Slash, Retry };

struct Mark
{
    Glyph glyph = Glyph::None;
    Tone tone = Tone::Plain;

    bool operator==(const Mark &) const = default;
};

Mark markOf(Outcome outcome);
inline constexpr Mark flakyMark{Glyph::Retry, Tone::Warning};

Mark markOf(const Execution &job);
Mark markOf(const Message &message);

/// For where a shape cannot be drawn.
QString glyphText(Glyph glyph);

} // namespace runboard
