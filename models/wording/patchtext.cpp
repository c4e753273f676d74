#include "models/wording/patchtext.h"

#include "models/domain/text.h"
#include <map>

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
        return Tr::tr("%1 changes its inputs or what they mean. Read its release notes.").arg(facts.replacement);
    case NoReplacement:
        return Tr::tr("No replacement is known.");
    case NotAValue:
        return sentences({Tr::tr("It is not a plain value of a workflow."),
                          facts.example.isEmpty() ? instead : Tr::tr("Write instead: %1").arg(facts.example)});
    case OtherMachine:
        return sentences({Tr::tr("%1 is another kind of machine.").arg(facts.replacement), facts.note});
    case AlreadyListed:
        return Tr::tr("The matrix would have %1 twice.").arg(facts.replacement);
    case NamedElsewhere:
        return sentences({Tr::tr("A condition, a script or a name in the file depends on this value."), instead});
    case NotInTheFiles:
        break;
    }
    return Tr::tr(
        "The default branch's workflows do not name it. It is mended already, or comes from another branch or another action.");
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
