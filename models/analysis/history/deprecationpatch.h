#pragma once

#include "models/analysis/history/deprecations.h"

namespace runboard {

/// The changes to workflow files that end deprecations without anyone having to think.
struct DeprecationPatch
{
    enum class Reason : quint8 {
        PinnedByHash,
        FollowsABranch,
        OtherInputs,
        NoReplacement,
        NotAValue,
        OtherMachine,
        AlreadyListed,
        NamedElsewhere,
        NotInTheFiles,
    };

    struct Leftover
    {
        QString subject;
        DeprecationFacts facts;
        Reason reason = Reason::NotInTheFiles;
        /// "path:line", if it is known.
        QString place;
    };

    /// For `git apply`.
    QByteArray diff;
    int values = 0;
    int files = 0;
    std::vector<Leftover> leftovers;
    /// Paths, each with why it is no YAML.
    std::vector<std::pair<QString, QString>> unreadable;

    /// For the open ones among `items`. `files` are by their paths.
    static DeprecationPatch of(std::span<const Deprecation> items, const QMap<QString, QByteArray> &files);
};

} // namespace runboard
