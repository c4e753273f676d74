#pragma once

#include "models/analysis/occurrences.h"

namespace runboard {

/// One deprecated thing: an action, a runner image, a command, an input or a symbol.
struct Deprecation
{
    QString subject;
    /// The latest message about it.
    const Message *example = nullptr;
    std::optional<QDate> deadline;
    QString fix;
    Occurrences seen;
    std::vector<Occurrences::Place> places;
    QStringList workflows;

    /// "runs on Node.js 16", or else the message.
    QString problem() const;
};

/// The nearest deadline first. `runs` are newest first.
std::vector<Deprecation> listDeprecations(std::span<const RunPtr> runs);

} // namespace runboard
