#include "models/topics/output/mark.h"

namespace runboard {

Mark markOf(Outcome outcome)
{
    // In the order of the enum.
    constexpr std::array<Mark, outcomeCount> marks{{
        {Glyph::Cross, Tone::Bad},
        {Glyph::Clock, Tone::Bad},
        {Glyph::Triangle, Tone::Bad},
        {Glyph::Triangle, Tone::Warning},
        {Glyph::Question, Tone::Quiet},
        {Glyph::Dash, Tone::Quiet},
        {Glyph::Cross, Tone::Quiet},
        {Glyph::Pause, Tone::Warning},
        {Glyph::Dot, Tone::Accent},
        {Glyph::Ring, Tone::Accent},
        {Glyph::Check, Tone::Good},
        {Glyph::Slash, Tone::Quiet},
    }};
    return marks.at(size_t(outcome));
}

Mark markOf(const Execution &job)
{
    return job.passedOnRetry ? flakyMark : markOf(job.outcome);
}

Mark markOf(const Message &message)
{
    if (message.kind == MessageKind::Cancellation)
        return markOf(Outcome::Cancelled);
    if (message.noise || (message.kind == MessageKind::Other && message.annotation.level == Annotation::Level::Notice))
        return {Glyph::Ring, Tone::Quiet};
    return message.annotation.level == Annotation::Level::Failure ? Mark{Glyph::Cross, Tone::Bad}
                                                                  : Mark{Glyph::Triangle, Tone::Warning};
}

QString glyphText(Glyph glyph)
{
    // In the order of the enum.
    return glyph == Glyph::None ? QString() : QString(QStringView(u" ✓✕◷▲?–‖●○⊘↻").at(qsizetype(glyph)));
}

} // namespace runboard
