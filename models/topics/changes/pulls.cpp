#include "models/topics/changes/pulls.h"

#include "models/topics/changes/deployments.h"
#include "models/topics/changes/pulltext.h"
#include "models/topics/coverage/coverage.h"
#include "models/topics/coverage/coveragetables.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/output/columns.h"
#include "models/topics/problems/failures.h"
#include "models/topics/problems/failuretext.h"
#include "models/topics/projects/scopetext.h"

namespace runboard {

namespace {

Mark markOfPull(const PullSummary &summary)
{
    if (summary.onlyInherits() || summary.waitState() == WaitState::Excused)
        return {Glyph::Cross, Tone::Warning};
    const Outcome outcome = summary.outcome().value_or(Outcome::Unknown);
    if (outcome == Outcome::Passed && summary.isOutOfDate())
        return {Glyph::Clock, Tone::Warning};
    if (outcome == Outcome::Passed && summary.pull.isOpen() && summary.isHeldUp())
        return markOf(Outcome::Waiting);
    return markOf(outcome);
}

Cell pullCoverageCell(const PullSummary &summary)
{
    if (!summary.coverage)
        return {.value = 1000.0};
    const CoverageDiff diff = withNotes(*summary.coverage, summary.pull);
    Cell cell = changeCell(diff.change());
    if (!diff.change())
        cell = {.text = diff.text(), .value = 999.0, .tone = diff.isComplete() ? Tone::Plain : Tone::Warning};
    else if (diff.patch)
        cell.note = Tr::tr("patch %1").arg(diff.patch->percent.text());
    else if (diff.head)
        cell.note = Tr::tr("to %1").arg(diff.head->percent.text());
    cell.toolTip = diff.text() + u'\n' + diff.provenance();
    return cell;
}

Columns<PullSummary> pullColumns(const std::optional<Project> &linkedTo = {})
{
    using Item = const PullSummary &;
    const auto titleCell = [linkedTo](Item each) {
        const PullRequest &pull = each.pull;
        Cell cell = Cell::lines({changeTitle(pull),
                                 dotted({holdUpsText(each).headline, pull.author,
                                         Tr::tr("into %1").arg(pull.baseBranch), pull.labels.join(u", ")})});
        cell.value = pull.number;
        if (linkedTo)
            cell.links = {pullAnchor(*linkedTo, pull.number)};
        return cell;
    };
    const auto idsOfRuns = [](const std::vector<RunListItem> &runs) {
        return Value::listOf(runs, [](const RunListItem &run) { return run.run.id.value; });
    };
    return {
        {.key = "number", .value = [](Item each) { return each.pull.number; }},
        {.key = "title",
         .value = [](Item each) { return each.pull.title; },
         .title = Tr::tr("Pull request"),
         .fit = Fit::Wide,
         .cell = titleCell},
        {.key = "state",
         .value = [](Item each) { return pullStateKey(each.pull.state); },
         .title = Tr::tr("State"),
         .fit = Fit::Badge,
         .cell = pullStateCell},
        {.key = "draft", .value = [](Item each) { return each.pull.draft; }},
        {.key = "author", .value = [](Item each) { return each.pull.author; }},
        {.key = "labels", .value = [](Item each) { return each.pull.labels; }},
        {.key = "branch", .value = [](Item each) { return each.pull.branch; }},
        {.key = "fork", .value = [](Item each) { return each.pull.fork; }},
        {.key = "base_branch", .value = [](Item each) { return each.pull.baseBranch; }},
        {.key = "commit", .value = [](Item each) { return each.pull.head; }},
        {.key = "url", .value = [](Item each) { return each.pull.url; }},
        {.key = "review", .value = [](Item each) { return reviewKey(each.pull.inspection.review); }},
        {.key = "conflicts",
         .value =
             [](Item each) {
                 return each.pull.isOpen() && each.pull.isInspected() ? each.pull.inspection.conflicts : std::nullopt;
             }},
        {.key = "outcome", .value = [](Item each) { return each.outcome() ? outcomeKey(*each.outcome()) : QString(); }},
        {.key = "summary",
         .value = [](Item each) { return holdUpsText(each).text(); },
         .title = Tr::tr("Checks"),
         .fit = Fit::Wide,
         .hideBelow = 150,
         .cell = [](Item each) { return Cell{.text = checksText(each), .note = holdUpsText(each).detail}; }},
        {.key = "only_inherits", .value = &PullSummary::onlyInherits},
        {.key = "checks", .value = [](Item each) { return Value::listOf(each.checks, checkMembers); }},
        {.key = "runs", .value = [idsOfRuns](Item each) { return idsOfRuns(each.runs); }},
        {.key = "merge_queue_runs", .value = [idsOfRuns](Item each) { return idsOfRuns(each.queueRuns); }},
        {.key = "commits_behind", .value = &PullSummary::commitsBehind},
        {.key = "coverage",
         .value =
             [](Item each) { return each.coverage ? coverageMembers(withNotes(*each.coverage, each.pull)) : Value(); },
         .title = Tr::tr("Coverage"),
         .hideBelow = 100,
         .cell = pullCoverageCell},
        {.key = "updated",
         .value = [](Item each) { return each.pull.updated; },
         .title = Tr::tr("Updated"),
         .fit = Fit::Number,
         .hideBelow = 65},
    };
}

QString pullRowKey(const PullSummary &summary)
{
    return QString::number(summary.pull.number);
}

Table pullRunTable(const PullSummary &summary, const ScopePtr &scope)
{
    using Item = const RunListItem &;
    std::vector<RunListItem> runs;
    std::ranges::merge(summary.runs, summary.queueRuns, std::back_inserter(runs),
                       [](Item left, Item right) { return left.run.created > right.run.created; });
    const auto runCell = [head = summary.pull.head](Item item) {
        QString commit = item.run.commit == head ? Tr::tr("head") : Tr::tr("earlier commit");
        if (item.run.trigger == Trigger::MergeQueue)
            commit = Tr::tr("merge queue");
        return Cell{.text = dotted({item.run.label(), commit}),
                    .mark = markOf(item.outcome),
                    .note = summaryText(item.summary).text()};
    };
    return tableOf<RunListItem>(
        {{{.title = Tr::tr("Run"), .fit = Fit::Wide, .cell = runCell},
          {.value = [](Item item) { return item.run.created; }, .title = Tr::tr("Started"), .fit = Fit::Number}},
         [](Item item) { return item.run.id.value; },
         [](Item item) { return Place::ofRun({item.run.id}); }},
        runs, scope);
}

void explainNoPulls(Answer &answer, const Question &question)
{
    QStringList notes;
    for (const ScopePtr &scope : question.scopes) {
        for (const QString &note : pullNotes(*scope))
            notes.append(question.scopes.size() > 1 ? Tr::tr("%1: %2").arg(scope->project().name, note) : note);
    }
    answer.summary.detail = sentences(notes.mid(0, 3));
    if (!answer.table.rows.empty())
        return;
    answer.ifEmpty = notes.isEmpty() ? Outcome::Skipped : Outcome::Unknown;
    QString &headline = answer.summary.headline;
    if (!notes.isEmpty())
        headline = Tr::tr("Pull requests are not known");
    else if (!std::ranges::all_of(question.scopes, [](const ScopePtr &each) { return each->codeHost.listsPulls(); }))
        headline = Tr::tr("Pull requests have not been fetched yet");

    else
        headline = question.scope()->filter.branch.isEmpty() ? Tr::tr("There are no pull requests")
                                                             : Tr::tr("No pull request is from or into this branch");
}

Result<Answer> listPulls(Index &index, const Question &question)
{
    constexpr size_t mostClosedOnPaper = 5;
    const auto ask = [&](const ScopePtr &scope) {
        PullChoice choice{question.most, question.search};
        if (question.scopes.size() == 1 && question.wanted.toLongLong() > 0)
            choice.wanted = question.wanted.toLongLong();
        if (question.purpose == Question::Purpose::Paper)
            choice.most = std::min(
                choice.most, scope->codeHost.openPulls > 0 ? size_t(scope->codeHost.openPulls) : mostClosedOnPaper);
        return index.pulls(scope, choice);
    };
    return askEach(question.scopes, ask).map([&](std::vector<PullList> lists) {
        const bool isPaper = question.purpose == Question::Purpose::Paper;
        TableBuilder<PullSummary> rows(
            {pullColumns(isPaper ? std::optional(question.scope()->project()) : std::nullopt), pullRowKey,
             [](const PullSummary &each) { return Place{.url = each.pull.url}; }, pullDetail},
            question.scopes);
        std::vector<std::pair<PullSummary, ScopePtr>> pulls;
        for (size_t place = 0; place < lists.size(); ++place) {
            rows.table.omitted += lists[place].omitted;
            for (PullSummary &summary : lists[place].pulls)
                pulls.emplace_back(std::move(summary), question.scopes[place]);
        }
        std::ranges::stable_sort(pulls, std::greater(), [](const auto &each) {
            return std::pair(each.first.pull.isOpen(), each.first.pull.updated);
        });
        for (auto &[summary, scope] : pulls)
            rows.add(std::move(summary), scope);
        Answer answer{.table = std::move(rows.table)};
        explainNoPulls(answer, question);
        return answer;
    });
}

} // namespace

Cell pullStateCell(const PullSummary &summary)
{
    const PullRequest &pull = summary.pull;
    if (!pull.isOpen() || pull.draft)
        return Cell::pill(pullStateText(pull),
                          {Glyph::None, pull.state == PullRequest::State::Merged ? Tone::Accent : Tone::Quiet});
    const Mark mark = markOfPull(summary);
    const Outcome outcome = summary.outcome().value_or(Outcome::Unknown);
    if (outcome == Outcome::Unknown)
        return Cell::pill(pullStateText(pull), mark);
    return Cell::pill(mark.tone == Tone::Warning ? Tr::tr("Blocked") : outcomeText(outcome), mark);
}

Members pullMembers(const PullSummary &summary)
{
    static const Columns<PullSummary> columns = pullColumns();
    return membersOf(columns, summary);
}

Table pullTable(std::span<const PullSummary> pulls, const ScopePtr &scope)
{
    return tableOf<PullSummary>(
        {pullColumns(), pullRowKey, [](const PullSummary &each) { return Place::ofPull(each.pull.number); }}, pulls,
        scope);
}

Result<DetailPtr> pullDetail(Index &index, const ScopePtr &scope, const PullSummary &summary, size_t most)
{
    const PullRequest &pull = summary.pull;
    const Project &project = scope->project();
    Detail detail{{changeTitle(pull)}, scope, summary};
    detail.subtitle =
        dotted({pullStateText(pull), pull.author, Tr::tr("%1 into %2").arg(pull.branchLabel(), pull.baseBranch),
                shortHash(pull.head), timeLeftText(summary, *scope), reviewText(pull.inspection.review),
                pull.labels.join(u", ")});
    detail.say(holdUpsText(summary), Tone::Plain,
               {pull.isPush() ? Anchor() : pullAnchor(project, pull.number), commitAnchor(project, pull.head)});
    const Done added = failuresOfChange(index, scope, summary).and_then([&](const std::vector<Failure> &failures) {
        return addFailureCards(detail, index, project, failures, pull.baseBranch, most);
    });
    if (!added)
        return failure(added.error());

    if (summary.coverage) {
        const CoverageDiff diff = withNotes(*summary.coverage, pull);
        detail.addHeading(
            dotted({Tr::tr("Coverage %1").arg(diff.text()),
                    diff.patch && diff.head ? Tr::tr("patch %1").arg(diff.patch->percent.text()) : QString()}));
        detail.say({{}, diff.provenance()}, Tone::Quiet);
        detail.blocks.emplace_back(
            block::Actions{{Tr::tr("Show its coverage"),
                            {.project = project.id, .tab = Tab::Coverage, .key = QString::number(pull.number)}}});
    }
    std::vector<Deployed> deployments;
    std::ranges::transform(summary.deployments, std::back_inserter(deployments),
                           [&](const Deployment &each) { return Deployed{each, pull}; });
    detail.addTable(Tr::tr("Deployments"), deploymentTable(deployments, scope), most);
    detail.addTable(Tr::tr("Checks: %1").arg(checksText(summary)), checkTable(summary.checks, pull.baseBranch, scope),
                    most);
    detail.addTable(Tr::tr("Runs"), pullRunTable(summary, scope), most);
    return detail.shared();
}

Result<Answer> pullsAnswer(Index &index, const Question &question)
{
    if (question.purpose != Question::Purpose::Data)
        return listPulls(index, question);
    const Value::Stream pulls = [&index, scope = question.scope()](const Value::Sink &write) {
        return index.forEachPull(scope, [&](const PullSummary &pull) { write(pullMembers(pull)); });
    };
    return Answer{.members = {{"pull_requests", pulls}}};
}

} // namespace runboard
