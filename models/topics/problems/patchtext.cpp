#include "models/topics/problems/patchtext.h"

#include "models/domain/base/text.h"

namespace runboard {

namespace {

QString leftoverReasonText(const DeprecationPatch::Leftover &leftover)
{
    const DeprecationFacts &facts = leftover.facts;
    const QString instead =
        facts.replacement.isEmpty() ? QString() : Tr::tr("Its replacement is %1.").arg(facts.replacement);
    using enum DeprecationPatch::Reason;
    switch (leftover.reason) {
    case PinnedByHash:
        return sentences({Tr::tr("It is pinned by hash, and a tag would undo that."), instead});
    case FollowsABranch:
        return sentences({Tr::tr("It follows a branch, not a release."), instead});
    case OtherInputs:
        return sentences({Tr::tr("%1 would change what this step does.").arg(facts.replacement), leftover.detail});
    case NoReplacement:
        return Tr::tr("No replacement is known.");
    case NotAValue:
        return sentences({Tr::tr("It is in an expression, a script or an input, and not a value of its own."),
                          facts.example.isEmpty() ? instead : Tr::tr("Write instead: %1").arg(facts.example)});
    case OtherMachine:
        return sentences({Tr::tr("%1 is another kind of machine.").arg(facts.replacement), facts.note});
    case AlreadyListed:
        return Tr::tr("The matrix would have %1 twice.").arg(facts.replacement);
    case NamedElsewhere:
        return sentences(
            {Tr::tr("A condition, a script or a name may depend on this value, at %1.").arg(leftover.detail), instead});
    case OwnRunner:
        return Tr::tr("Together with other labels it names a runner of your own.");
    case ComputedMatrix:
        return sentences({Tr::tr("Part of its matrix is an expression, so its jobs cannot be compared."), instead});
    case RequiredCheck:
        return sentences(
            {Tr::tr("The required check “%1” would never be reported again.").arg(leftover.detail), instead});
    case SharedByAlias:
        return sentences({Tr::tr("An alias repeats it in a place where it cannot be replaced."), instead});
    case MovesWithAnother:
        return Tr::tr("It must have the same version as the action at %1.").arg(leftover.detail);
    case Generated:
        return sentences({Tr::tr("The file is generated. Change its source, and run: gh aw compile."), instead});
    case Locked:
        return sentences(
            {instead, Tr::tr("The repository locks its actions, so change it yourself and run: gh actions-lock")});
    case Unproved:
        return sentences({Tr::tr("The workflow would not be the same in all else."), instead});
    case NotInTheFiles:
        break;
    }
    return Tr::tr(
        "The default branch's workflows do not name it. It is fixed already, or comes from another branch or another action.");
}

} // namespace

QString patchText(const DeprecationPatch &patch)
{
    if (patch.values == 0)
        return patch.leftovers.empty() ? Tr::tr("There is nothing to replace.")
                                       : Tr::tr("Nothing can be replaced safely.");
    return Tr::tr("The patch changes %Ln values in %1.", nullptr, patch.values)
        .arg(Tr::tr("%Ln files", nullptr, patch.files));
}

QStringList leftoverLines(const DeprecationPatch &patch)
{
    std::map<std::pair<QString, QString>, QStringList> places;
    for (const DeprecationPatch::Leftover &leftover : patch.leftovers)
        places[{leftover.subject, leftoverReasonText(leftover)}].append(leftover.place);
    QStringList lines;
    for (const auto &[what, where] : places) {
        const QString listed = listOf(where);
        lines.append(printable(
            Tr::tr("Not changed: %1. %2")
                .arg(listed.isEmpty() ? what.first : Tr::tr("%1 in %2").arg(what.first, listed), what.second)));
    }
    for (const auto &[path, cause] : patch.unreadable)
        lines.append(printable(Tr::tr("Not changed: %1. It cannot be read (%2).").arg(path, cause)));
    return lines;
}

} // namespace runboard
