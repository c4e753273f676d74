#include "models/items/forgetables.h"

#include "models/domain/base/text.h"
#include "models/items/coveragetables.h"
#include "models/wording/pulltext.h"
#include "models/wording/runtext.h"

namespace runboard::tables {
namespace {

Cell outcomeCell(Outcome outcome)
{
    return {outcomeText(outcome), int(outcome), markOf(outcome)};
}

Cell pullCoverageCell(const std::optional<CoverageDiff> &diff)
{
    if (!diff)
        return {.value = 1000.0};
    Cell cell = changeCell(diff->change());
    if (!diff->change())
        cell = {.text = diff->text(), .value = 999.0, .tone = diff->isComplete() ? Tone::Plain : Tone::Warning};
    else if (diff->patch)
        cell.note = Tr::tr("patch %1").arg(diff->patch->percent.text());
    else if (diff->head)
        cell.note = Tr::tr("to %1").arg(diff->head->percent.text());
    cell.toolTip = diff->text() + u'\n' + diff->provenance();
    return cell;
}

} // namespace

Mark markOfPull(const PullSummary &summary)
{
    if (summary.onlyInherits())
        return {Glyph::Cross, Tone::Warning};
    const Outcome outcome = summary.outcome().value_or(Outcome::Unknown);
    if (outcome == Outcome::Passed && summary.isOutOfDate())
        return {Glyph::Clock, Tone::Warning};
    if (outcome == Outcome::Passed && summary.pull.isOpen() && summary.isHeldUp())
        return markOf(Outcome::Waiting);
    return markOf(outcome);
}

Columns pullColumns()
{
    return {{Tr::tr("State")},
            {Tr::tr("Pull request")},
            {Tr::tr("What holds it up")},
            {Tr::tr("Coverage")},
            {Tr::tr("Updated"), Qt::AlignRight}};
}

CellTable::Entries pullEntries(std::span<const PullSummary> pulls, Time now)
{
    CellTable::Entries entries;
    for (const PullSummary &each : pulls) {
        const PullRequest &pull = each.pull;
        const Summary summary = holdUpsText(each);
        const bool isApproved = pull.inspection.review == Inspection::Review::Approved;
        const Tone tone = pull.state == PullRequest::State::Merged ? Tone::Accent
            : pull.isOpen() && !pull.draft                         ? Tone::Good
                                                                   : Tone::Quiet;
        entries.push_back(
            {QString::number(pull.number),
             {{.text = pullStateText(pull), .mark = {Glyph::None, tone}, .style = CellStyle::Pill},
              {.text = u"#%1 %2"_s.arg(QString::number(pull.number), pull.title),
               .value = pull.number,
               .note = dotted({pull.author, Tr::tr("into %1").arg(pull.baseBranch), pull.labels.join(u", ")}),
               .style = CellStyle::Strong},
              {.text = summary.headline,
               .mark = markOfPull(each),
               .note = dotted(
                   {summary.detail, checksText(each), isApproved ? reviewText(pull.inspection.review) : QString()})},
              pullCoverageCell(each.coverage ? std::optional(withNotes(*each.coverage, pull)) : std::nullopt),
              Cell::age(pull.updated, now)},
             {},
             pull.url});
    }
    return entries;
}

Columns checkColumns()
{
    return {{Tr::tr("Outcome")}, {Tr::tr("Check")}, {Tr::tr("Why")}, {Tr::tr("Message")}};
}

CellTable::Entries checkEntries(std::span<const PullCheck> checks, const QString &baseBranch)
{
    CellTable::Entries entries;
    for (const PullCheck &each : checks) {
        const Check &check = each.check;
        Cell why;
        if (each.blame())
            why = {.text = blameText(each, baseBranch),
                   .mark = {Glyph::None, each.blame() == Blame::New ? Tone::Bad : Tone::Warning},
                   .style = CellStyle::Pill};
        entries.push_back({check.maker + u'\n' + check.name,
                           {outcomeCell(check.status.outcome),
                            {.text = each.shortName.isEmpty() ? check.name : each.shortName,
                             .note = dotted({each.isRequired ? Tr::tr("required") : QString(), check.maker}),
                             .toolTip = check.name,
                             .style = each.isRequired ? CellStyle::Strong : CellStyle::Plain},
                            why,
                            {.text = check.description, .tone = Tone::Quiet}},
                           each.link,
                           check.url});
    }
    return entries;
}

Columns pullRunColumns()
{
    return {{Tr::tr("Outcome")}, {Tr::tr("Run")}, {Tr::tr("Commit")}, {Tr::tr("Started"), Qt::AlignRight}};
}

CellTable::Entries pullRunEntries(const PullSummary &summary, Time now)
{
    CellTable::Entries entries;
    std::vector<RunListItem> runs;
    std::ranges::merge(
        summary.runs, summary.queueRuns, std::back_inserter(runs),
        [](const RunListItem &left, const RunListItem &right) { return left.run.created > right.run.created; });
    for (const RunListItem &run : runs)
        entries.push_back({run.run.id.value,
                           {outcomeCell(run.outcome),
                            {.text = run.run.label(), .note = summaryText(run.summary).text()},
                            {.text = run.run.shortCommit(),
                             .note = run.run.trigger == Trigger::MergeQueue ? Tr::tr("merge queue")
                                 : run.run.commit == summary.pull.head      ? Tr::tr("head")
                                                                            : Tr::tr("earlier")},
                            Cell::age(run.run.created, now)},
                           Link{run.run.id}});
    return entries;
}

Columns deploymentColumns()
{
    return {{Tr::tr("Environment")},
            {Tr::tr("Outcome")},
            {Tr::tr("Commit")},
            {Tr::tr("Pull request")},
            {Tr::tr("Deployed"), Qt::AlignRight}};
}

CellTable::Entry deploymentEntry(const Deployment &deployment, const PullRequest *pull, Time now)
{
    Cell request;
    if (pull) {
        const bool isEarlier = deployment.commit != pull->head && deployment.commit != pull->mergeCommit;
        request = {.text = u"#%1"_s.arg(pull->number),
                   .value = pull->number,
                   .tone = Tone::Accent,
                   .note = dotted({pullStateText(*pull).toLower(), isEarlier ? Tr::tr("earlier commit") : QString()})};
    }
    return {deployment.id,
            {{.text = deployment.environment},
             deployment.status ? outcomeCell(deployment.outcome())
                               : Cell{.text = Tr::tr("not fetched"), .tone = Tone::Quiet},
             {.text = shortHash(deployment.commit),
              .note = dotted({deployment.ref == deployment.commit ? QString() : deployment.ref, deployment.creator,
                              deployment.description})},
             request,
             Cell::age(deployment.created, now)},
            {},
            deployment.url};
}

CellTable::Entries environmentEntries(std::span<const Environment> environments, Time now)
{
    CellTable::Entries entries;
    for (const Environment &environment : environments) {
        const auto entryOf = [&](const Deployed &each) {
            return deploymentEntry(each.deployment, each.pull ? &*each.pull : nullptr, now);
        };
        CellTable::Entry &entry = entries.emplace_back(entryOf(environment.history.front()));
        entry.key = environment.name;
        entry.cells.first().style = CellStyle::Strong;
        for (const Deployed &earlier : std::span(environment.history).subspan(1))
            entry.children.emplace_back(entryOf(earlier)).cells.first().tone = Tone::Quiet;
    }
    return entries;
}

} // namespace runboard::tables
