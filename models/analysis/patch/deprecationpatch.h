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
        OwnRunner,
        ComputedMatrix,
        RequiredCheck,
        SharedByAlias,
        MovesWithAnother,
        Generated,
        Locked,
        Unproved,
        NotInTheFiles,
    };

    struct Leftover
    {
        QString subject;
        DeprecationFacts facts;
        Reason reason = Reason::NotInTheFiles;
        /// "path:line", if it is known.
        QString place;
        /// What stands in the way: a sentence from the release notes, another place, or a check's name.
        QString detail;
    };

    struct Repository
    {
        /// By their paths: the workflows, and the workflows and actions of the repository that they use.
        QMap<QString, QByteArray> files;
        /// It has an actions.lock, which every action must be listed in.
        bool isLocked = false;
        QStringList requiredChecks;
    };

    /// For `git apply`.
    QByteArray diff;
    int values = 0;
    int files = 0;
    std::vector<Leftover> leftovers;
    /// Paths, each with why it is no YAML.
    std::vector<std::pair<QString, QString>> unreadable;

    /// For the open ones among `items`.
    static DeprecationPatch of(std::span<const Deprecation> items, const Repository &repository);
};

} // namespace runboard
