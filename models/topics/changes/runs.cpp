#include "models/topics/changes/runs.h"

#include "models/topics/changes/rundata.h"
#include "models/topics/jobs/heatmaps.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/problems/failures.h"
#include "models/topics/problems/failuretext.h"
#include <QLocale>
#include <ranges>

namespace runboard {

namespace {

QString runCountText(const Scope &scope, int matching)
{
    const int total = scope.runCount();
    if (matching != total)
        return Tr::tr("%1 of %Ln runs", nullptr, total).arg(numberText(matching));
    const PassCount results = scope.runs.figures.results();
    const QString runs = Tr::tr("%Ln runs", nullptr, total);
    return results.rate() ? Tr::tr("%1; %2 of the %3 that passed or failed have passed")
                                .arg(runs, percentText(*results.rate()), numberText(results.decided))
                          : runs;
}

} // namespace

QString runFacts(const ExplainedRun &explained, std::optional<Seconds> duration)
{
    const Run &run = explained.run;
    QString start =
        run.pullRequest ? Tr::tr("pull request #%1").arg(*run.pullRequest) : QString(run.event).replace(u'_', u' ');
    if (!run.actor.isEmpty())
        start = Tr::tr("%1 by %2").arg(start, run.actor);
    QStringList facts{explained.label(), start, run.branchLabel(), run.shortCommit(), dateTimeText(run.created)};
    if (duration)
        facts.append(durationText(*duration));
    if (run.artifacts)
        facts.append(run.artifacts->empty() ? Tr::tr("no artifacts")
                                            : Tr::tr("%n artifacts", nullptr, int(run.artifacts->size())));
    return printable(dotted(facts));
}

Table artifactTable(std::span<const Artifact> artifacts)
{
    using Item = const Artifact &;
    const auto nameCell = [](Item artifact) {
        if (artifact.expired)
            return Cell{.text = artifact.name, .tone = Tone::Quiet};
        return Cell{.text = artifact.name, .tone = artifact.url.isEmpty() ? Tone::Plain : Tone::Accent};
    };
    const auto expiryCell = [](Item artifact) {
        if (artifact.expired)
            return Cell{.text = Tr::tr("expired"), .value = qint64(0), .tone = Tone::Quiet};
        return Cell{.text = artifact.expires ? dateText(toLocal(*artifact.expires).date()) : QString(),
                    .value = epochSeconds(artifact.expires.value_or(Time::max())),
                    .tone = Tone::Quiet};
    };
    const Columns<Artifact> columns{
        {.title = Tr::tr("Artifact"), .fit = Fit::Wide, .cell = nameCell},
        {.title = Tr::tr("Size"),
         .fit = Fit::Number,
         .cell =
             [](Item artifact) {
                 return Cell{QLocale().formattedDataSize(artifact.bytes, 1, QLocale::DataSizeSIFormat), artifact.bytes};
             }},
        {.title = Tr::tr("Kept until"), .fit = Fit::Number, .cell = expiryCell},
    };
    return tableOf<Artifact>({columns, &Artifact::id, [](Item artifact) { return Place{.url = artifact.url}; }},
                             artifacts);
}

Result<DetailPtr> runDetail(Index &index, const ScopePtr &scope, const RunId &id, size_t most)
{
    constexpr int paneWidth = 60;
    return index.run(scope->project().id, id).and_then([&](const ExplainedRunPtr &run) -> Result<DetailPtr> {
        if (!run)
            return failure(Error::Kind::NotFound, Tr::tr("The run is no longer stored."));
        Detail detail{{run->run.title.isEmpty() ? run->label() : run->run.title}, scope, Link{id}};
        detail.subtitle = runFacts(*run, run->duration);
        const Summary words = summaryText(*run);
        // The cards below have its errors.
        detail.say({words.headline,
                    sentences({isFailure(run->outcome) && run->hasAllJobs() && !run->executions.empty() ? QString()
                                                                                                        : words.detail,
                               missingParts(*run)})});
        if (const Done added = addRunFailures(detail, index, scope, run, run->shownAttempt, most); !added)
            return failure(added.error());

        std::vector<JobSet> sets = jobSets(*run, run->shownAttempt);
        std::ranges::stable_partition(sets, isFailure, &JobSet::worst);
        for (const JobSet &set : sets | std::views::take(most / 8 + 1)) {
            detail.addHeading(jobSetName(set));
            detail.blocks.emplace_back(heatmapOf(run, set, paneWidth));
        }
        return detail.shared();
    });
}

Result<Answer> runsAnswer(Index &index, const Question &question)
{
    const ScopePtr &scope = question.scope();
    if (question.purpose == Question::Purpose::Data)
        return Answer{.members = {{"runs", runObjects(index, scope)}}, .csv = jobCsvRows(index, scope)};

    RunCriteria criteria = question.criteria;
    criteria.words = question.search.split(u' ', Qt::SkipEmptyParts);
    return index.runs(scope, criteria, question.most).map([&](const RunList &list) {
        const auto placeOf = [](const RunListItem &item) {
            return Place{.run = Link{item.run.id}, .url = item.run.url};
        };
        const auto detail = [](Index &own, const ScopePtr &of, const RunListItem &item, size_t most) {
            return runDetail(own, of, item.run.id, most);
        };
        Answer answer{
            .summary = {list.runs.empty() ? Tr::tr("No run matches the search and the chosen outcomes.") : QString(),
                        runCountText(*scope, list.matching)},
            .table = tableOf<RunListItem>(
                {runColumns(), [](const RunListItem &item) { return item.run.id.value; }, placeOf, detail}, list.runs,
                scope),
            .ifEmpty = Outcome::Skipped,
            .isSearched = true,
            .outcomes = list.outcomes};
        answer.table.omitted = list.matching - std::ssize(list.runs);
        return answer;
    });
}

} // namespace runboard
