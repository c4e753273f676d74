#include "models/topics/problems/suspects.h"

#include "models/analysis/pulls/reproduction.h"
#include "models/topics/output/columns.h"

using namespace Qt::StringLiterals;

namespace runboard {
namespace {

QString suspectName(const Suspect &suspect)
{
    return suspect.pullRequest ? u'#' + QString::number(*suspect.pullRequest) : shortHash(suspect.commit);
}

} // namespace

QString suspectText(const Suspect &suspect)
{
    const QString named = suspect.title.isEmpty()
        ? suspectName(suspect)
        : Tr::tr("%1 “%2”").arg(suspectName(suspect), shortened(suspect.title, 44));
    return suspect.author.isEmpty() ? named : Tr::tr("%1 by %2").arg(named, suspect.author);
}

QString suspectsText(const Finding &finding)
{
    const std::vector<Suspect> &suspects = finding.suspects;
    if (suspects.empty())
        return {};
    if (!finding.hasAllSuspects)
        return Tr::tr("a change in %1..%2").arg(shortHash(finding.lastGood), shortHash(finding.firstBad));
    if (suspects.size() == 1)
        return suspectText(suspects.front());
    QStringList names;
    std::ranges::transform(suspects, std::back_inserter(names), suspectName);
    return Tr::tr("one of %n commits: %1", nullptr, int(suspects.size())).arg(listOf(names, 3));
}

QString reasonText(const Suspect &suspect)
{
    // In the order of the enum.
    constexpr std::array words{QT_TRANSLATE_NOOP("Runboard", "changes %1, where the error was raised"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, which is in the error's stack"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, which has the error"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, which lists dependencies"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, which has the failing test"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, which the failing test is named after"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, the workflow that fails"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, which is in the error's stack"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, which is named like a file of the error"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, which sets up the build"),
                               QT_TRANSLATE_NOOP("Runboard", "changes %1, whose name is in the error")};
    const std::optional<Lead> &lead = suspect.lead;
    if (!lead)
        return {};
    return Tr::tr(words.at(size_t(lead->kind)))
        .arg(printable(lead->path) + (lead->line > 0 ? u':' + QString::number(lead->line) : QString()));
}

QString culpritCaveat(const Finding &finding)
{
    if (!finding.error || finding.likelySuspect())
        return {};
    if (finding.error->errorClass == ErrorClass::Dependency)
        return Tr::tr("A dependency can break by itself, so no commit may be to blame.");
    return finding.error->errorClass == ErrorClass::Infrastructure
        ? Tr::tr("It is a fault of the machine or the network, so no commit may be to blame.")
        : QString();
}

Table suspectTable(const Finding &finding, const Project &project)
{
    const auto suspectCell = [](const Suspect &suspect) {
        return Cell{
            .text = sentences({suspectName(suspect), suspect.title}),
            .tone = Tone::Accent,
            .note = dotted({suspect.isLikely ? Tr::tr("Likely: it %1").arg(reasonText(suspect)) : reasonText(suspect),
                            suspect.author, suspect.pullRequest ? shortHash(suspect.commit) : QString()})};
    };
    const auto placeOf = [project](const Suspect &suspect) {
        return Place{.url = (suspect.pullRequest ? pullAnchor(project, *suspect.pullRequest)
                                                 : commitAnchor(project, suspect.commit))
                                .url};
    };
    return tableOf<Suspect>(
        {{{.title = Tr::tr("Suspect"), .fit = Fit::Wide, .cell = suspectCell}}, &Suspect::commit, placeOf},
        finding.suspects);
}

Members suspectMembers(const Suspect &suspect)
{
    return {{"commit", suspect.commit},   {"title", suspect.title},
            {"author", suspect.author},   {"pull_request", suspect.pullRequest},
            {"likely", suspect.isLikely}, {"reason", reasonText(suspect)}};
}

QString bisectCommand(const Finding &finding, const QString &reproduction)
{
    const auto isHash = [](const QString &text) {
        return !text.isEmpty() && QByteArray::fromHex(text.toLatin1()).toHex() == text.toLatin1();
    };
    if (finding.kind() != Finding::Kind::Broken || finding.likelySuspect()
        || finding.suspects.size() < (finding.hasAllSuspects ? 2U : 1U) || !isHash(finding.firstBad)
        || !isHash(finding.lastGood))
        return {};
    const QString start = u"git bisect start %1 %2"_s.arg(finding.firstBad.left(12), finding.lastGood.left(12));
    return reproduction.isEmpty() ? start : start + u" && git bisect run sh -ec "_s + shellWord(reproduction);
}

QString bisectText()
{
    return Tr::tr("No commit stands out. To find it in a clone:");
}

void addBisection(Document &document, const QString &command)
{
    if (command.isEmpty())
        return;
    document.say({{}, bisectText()}, Tone::Quiet);
    document.blocks.emplace_back(block::Excerpt{.before = command.split(u'\n'), .isCommand = true});
}

} // namespace runboard
