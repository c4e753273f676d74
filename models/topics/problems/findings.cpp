#include "models/topics/problems/findings.h"

#include "models/topics/problems/findingtext.h"
#include "models/topics/problems/suspects.h"
#include "models/topics/projects/knowntext.h"

namespace runboard {

namespace {

Cell findingCell(const ListedFinding &finding)
{
    // In the order of the enum.
    constexpr std::array tones{Tone::Good, Tone::Bad, Tone::Warning, Tone::Quiet};
    const Summary words = findingText(finding);
    Cell cell = Cell::lines(finding.isBrief ? shortFindingText(finding) : words);
    cell.toolTip =
        (QStringList{words.headline, words.detail} + finding.jobs.mid(0, 10).replaceInStrings(u"\n"_s, QString()))
            .join(u'\n');
    cell.links = finding.links;
    if (finding.muted)
        cell.text = Tr::tr("%1 (muted)").arg(cell.text);
    if (finding.isUnseen)
        cell.note = dotted({Tr::tr("New"), cell.note});
    for (const Showing showing : finding.recent)
        cell.tiles.append(tones.at(size_t(showing)));
    return cell;
}

Members findingMembers(const Finding &finding)
{
    const auto *slowdown = std::get_if<Slowdown>(&finding.facts);
    const auto *fix = std::get_if<Fix>(&finding.facts);
    const auto *runner = std::get_if<FaultyRunner>(&finding.facts);
    std::vector<Leaves> causes;
    if (const auto *breakage = std::get_if<Breakage>(&finding.facts))
        std::ranges::transform(breakage->verdict.patterns, std::back_inserter(causes), &Verdict::Pattern::values);
    return Members{
               {"kind", findingKindKey(finding.kind())},
               {"key", finding.key},
               {"text", findingText(finding).asSentences()},
               {"workflow", finding.workflow},
               {"jobs", finding.jobs},
               {"axes", Value::ofAxes(causes.empty() ? Leaves() : causes.front())},
               {"causes", Value::listOf(causes, Value::ofAxes)},
               {"first_bad", finding.firstBad},
               {"last_good", finding.lastGood},
               {"count", finding.count},
               {"muted", finding.muted},
               {"confirmed", finding.confirmed},
               {"branch", finding.branch},
               {"workflows",
                finding.workflow.isEmpty() ? QStringList() : QStringList{finding.workflow} + finding.otherWorkflows},
               {"error", finding.error ? finding.error->key : QString()},
               {"tests", finding.tests},
               {"runner", runner ? runner->name : QString()},
               {"step", slowdown ? slowdown->step : QString()},
               {"fixed_by", fix ? fix->commit : QString()},
               {"suspects", Value::listOf(finding.suspects, suspectMembers)},
               {"all_suspects", finding.hasAllSuspects},
           }
    + knownMembers(finding.known);
}

} // namespace

Cell findingBadge(const Finding &finding)
{
    // In the order of the enum.
    constexpr std::array<Mark, 9> marks{{{Glyph::Cross, Tone::Bad},
                                         {Glyph::Triangle, Tone::Bad},
                                         {Glyph::Pause, Tone::Warning},
                                         {Glyph::Triangle, Tone::Warning},
                                         flakyMark,
                                         {Glyph::Clock, Tone::Warning},
                                         {Glyph::Triangle, Tone::Warning},
                                         {Glyph::Check, Tone::Good},
                                         {Glyph::Triangle, Tone::Warning}}};
    Mark mark = marks.at(size_t(finding.kind()));
    if (finding.muted || !finding.confirmed || holds(finding.known) || (finding.isOver() && mark.tone != Tone::Good))
        mark.tone = Tone::Quiet;
    return Cell::pill(findingKindText(finding), mark);
}

Listing<ListedFinding> findingListing()
{
    return {{{.title = Tr::tr("Kind"), .fit = Fit::Badge, .cell = findingBadge},
             {.title = Tr::tr("Problem"), .fit = Fit::Wide, .cell = findingCell}},
            &Finding::key,
            [](const Finding &finding) { return Place::ofFinding(finding.key); }};
}

Value findingsValue(std::span<const Finding> findings)
{
    return Value::listOf(findings, findingMembers);
}

Result<std::vector<ListedFinding>> linkedFindings(Index &index, const ScopePtr &scope)
{
    return index.findings(scope).and_then([&](const std::vector<Finding> &findings) {
        std::vector<RunId> evidence;
        std::ranges::transform(findings, std::back_inserter(evidence),
                               [](const Finding &finding) { return finding.evidence.value_or(Link()).run; });
        return index.listItems(scope->project().id, evidence).map([&](const std::vector<RunListItem> &runs) {
            std::vector<ListedFinding> linked;
            for (const Finding &finding : findings) {
                const auto run = std::ranges::find(runs, evidence[linked.size()],
                                                   [](const RunListItem &each) { return each.run.id; });
                linked.push_back(
                    {finding, false, false,
                     findingLinks(finding, scope->project(), run == runs.end() ? QString() : run->run.url)});
            }
            return linked;
        });
    });
}

} // namespace runboard
