#include "models/topics/trends/savings.h"

#include "models/topics/output/columns.h"
#include "models/topics/trends/costtext.h"

namespace runboard {

namespace {

Columns<Saving> savingColumns()
{
    using Item = const Saving &;
    const auto waitCell = [](Item saving) {
        return Cell{saving.wait > 0s ? Tr::tr("up to −%1").arg(roughDurationText(saving.wait)) : QString(),
                    qint64(saving.wait.count())};
    };
    const auto missedCell = [](Item saving) {
        return Cell{.text = saving.kind == Saving::Kind::Matrix
                        ? Tr::tr("%1 of %2").arg(saving.cover.missed).arg(saving.cover.newerFailures)
                        : QString(),
                    .tone = saving.cover.missed > 0 ? Tone::Warning : Tone::Plain};
    };
    return {
        {.key = "kind", .value = [](Item saving) { return savingKindKey(saving.kind); }},
        {.key = "text",
         .value = [](Item saving) { return savingText(saving).asSentences(); },
         .title = Tr::tr("Change"),
         .fit = Fit::Wide,
         .cell = [](Item saving) { return Cell::lines(savingText(saving)); }},
        {.key = "workflow", .value = &Saving::workflow},
        {.key = "jobs", .value = &Saving::jobs},
        {.key = "runner_s",
         .value = [](Item saving) { return saving.spend.usage.runnerTime; },
         .title = Tr::tr("Runner time"),
         .fit = Fit::Number,
         .cell = [](Item saving) { return runnerTimeCell(saving.spend.usage.runnerTime); }},
        {.key = "usd",
         .value = [](Item saving) { return roundedMoney(saving.spend.usd); },
         .title = Tr::tr("Estimate"),
         .fit = Fit::Number,
         .hideBelow = 95,
         .cell = [](Item saving) { return moneyCell(saving.spend); }},
        {.key = "unpriced_s", .value = [](Item saving) { return saving.spend.unpricedTime; }},
        {.key = "wait_s",
         .value = &Saving::wait,
         .title = Tr::tr("Wait"),
         .fit = Fit::Number,
         .hideBelow = 110,
         .cell = waitCell},
        {.key = "missed",
         .value = [](Item saving) { return saving.cover.missed; },
         .title = Tr::tr("Missed"),
         .fit = Fit::Number,
         .hideBelow = 125,
         .cell = missedCell},
        {.key = "replayed", .value = [](Item saving) { return saving.cover.newerFailures; }},
    };
}

Result<DetailPtr> savingDetail(Index & /*index*/, const ScopePtr &scope, const Saving &saving, size_t most)
{
    const Summary words = savingText(saving);
    Detail detail{{words.headline}, scope};
    detail.subtitle = words.detail;
    if (saving.evidence)
        detail.subject = *saving.evidence;
    block::Figures gains;
    if (saving.spend.usage.runnerTime > 0s)
        gains.push_back(
            {Tr::tr("Runner time"), runnerTimeText(saving.spend.usage.runnerTime), Tr::tr("in this period")});
    if (saving.spend.isPriced())
        gains.push_back({Tr::tr("Estimate"), moneyText(saving.spend), Tr::tr("at list price")});
    if (saving.wait > 0s)
        gains.push_back({Tr::tr("Wait"), roughDurationText(saving.wait), Tr::tr("less a run, at most")});
    detail.addHeading(Tr::tr("What it would have saved"));
    detail.blocks.emplace_back(gains);
    Table jobs{{{Tr::tr("Job"), Fit::Wide}}};
    for (const QString &job : saving.jobs)
        jobs.add(job, {{job}});
    detail.addTable(Tr::tr("%Ln jobs", nullptr, int(saving.jobs.size())), jobs, most);
    return detail.shared();
}

} // namespace

Table savingTable(std::span<const CostView> views, const std::vector<ScopePtr> &scopes)
{
    std::vector<std::pair<Saving, ScopePtr>> savings;
    for (size_t place = 0; place < views.size(); ++place) {
        for (const Saving &saving : views[place].savings)
            savings.emplace_back(saving, scopes[place]);
    }
    std::ranges::stable_sort(savings, std::greater(),
                             [](const auto &each) { return each.first.spend.usage.runnerTime; });
    TableBuilder<Saving> rows({savingColumns(),
                               [](const Saving &saving) { return savingKindKey(saving.kind) + u'/' + saving.workflow; },
                               {},
                               savingDetail},
                              scopes);
    for (const auto &[saving, scope] : savings)
        rows.add(saving, scope);
    return std::move(rows.table);
}

Members savingMembers(const CostView &view)
{
    return {{"savings", objectsOf(savingColumns(), view.savings)},
            {"not_advised",
             Value::listOf(view.unadvised, [](const Saving &matrix) { return unadvisedText({&matrix, 1}); })}};
}

Result<Answer> savingsAnswer(Index &index, const Question &question)
{
    return askEach(question.scopes, std::bind_front(&Index::cost, &index)).map([&](const std::vector<CostView> &views) {
        Answer answer{.table = savingTable(views, question.scopes), .ifEmpty = Outcome::Skipped};
        const auto count = int(answer.table.rows.size());
        answer.summary = {count == 0 ? Tr::tr("Nothing was found that would save ten minutes or more.")
                                     : Tr::tr("%n changes would have saved time in this period.", nullptr, count),
                          views.size() == 1 ? unadvisedText(views.front().unadvised) : QString()};
        return answer;
    });
}

} // namespace runboard
