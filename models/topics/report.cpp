#include "models/topics/report.h"

#include "models/topics/changes/pulls.h"
#include "models/topics/changes/runs.h"
#include "models/topics/coverage/coveragetables.h"
#include "models/topics/jobs/heatmaps.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/problems/failures.h"
#include "models/topics/problems/failuretext.h"
#include "models/topics/projects/scopetext.h"
#include "models/topics/summaries/digesttext.h"
#include "models/topics/topics.h"

namespace runboard {

namespace {

constexpr size_t mostRowsInAReport = 20;
constexpr size_t mostRowsOfOneTopic = 50;

Question questionOf(const ScopePtr &scope, Question::Purpose purpose, const ReportChoice &choice)
{
    Question question{{scope}, purpose, choice.search, choice.searchesAllHistory};
    if (purpose == Question::Purpose::Paper)
        question.most = choice.part == ReportChoice::Part::OneTopic ? mostRowsOfOneTopic : mostRowsInAReport;
    return question;
}

bool isInReport(const Topic &topic, const ReportChoice &choice)
{
    return choice.part == ReportChoice::Part::OneTopic ? topic.tab == choice.tab : topic.has(Topic::InReports);
}

bool isOfOneChange(const Scope &scope)
{
    return scope.filter.runNumber || scope.filter.pullRequest;
}

void addDetail(Document &document, const Detail &detail)
{
    document.addHeading(detail.title, 2);
    document.say({{}, detail.subtitle}, Tone::Quiet);
    document.append(detail);
}

Done addPull(Document &document, Index &index, const ScopePtr &scope)
{
    return index.pulls(scope, {1}).and_then([&](const PullList &list) -> Done {
        for (const PullSummary &summary : list.pulls) {
            const Result<DetailPtr> detail = pullDetail(index, scope, summary, 2 * mostRowsInAReport);
            if (!detail)
                return failure(detail.error());
            addDetail(document, **detail);
            if (summary.coverage)
                document.addTable(Tr::tr("Coverage Diff"), totalsTable(summary.coverage->diff));
        }
        return {};
    });
}

/// The run with the scope's number, or those at the head of its pull request.
Done addRuns(Document &document, Index &index, const ScopePtr &scope)
{
    const Result<RunList> list = index.runs(scope, {}, mostRowsInAReport);
    if (!list)
        return failure(list.error());
    for (const RunListItem &item : list->runs) {
        if (scope->filter.pullRequest && item.run.commit != list->runs.front().run.commit)
            continue;
        const Done added = index.run(scope->project().id, item.run.id).and_then([&](const ExplainedRunPtr &run) {
            document.addHeading(Tr::tr("%1: %2").arg(run->label(), outcomeText(run->outcome).toLower()), 2);
            document.say({{}, dotted({run->run.title, runFacts(*run, run->duration)})}, Tone::Quiet);
            document.say(summaryText(*run), Tone::Plain, runLinks(scope->project(), run->run));
            const Done failures = scope->filter.pullRequest
                ? Done()
                : addRunFailures(document, index, scope, run, run->shownAttempt, 2 * mostRowsInAReport);
            if (!run->executions.empty())
                document.addHeading(Tr::tr("All jobs"));
            addHeatmaps(document, run);
            return failures;
        });
        if (!added)
            return added;
    }
    return {};
}

Done addProject(Document &document, Index &index, const ScopePtr &scope, const ReportChoice &choice)
{
    const bool isWhole = choice.part == ReportChoice::Part::Whole;
    document.addHeading(projectHeadline(*scope), 1);
    document.say({{}, scopeText(*scope)}, Tone::Quiet, {projectAnchor(scope->project())});
    for (const QString &note : headingNotes(*scope, isWhole))
        document.say({{}, note}, Tone::Warning);
    if (isWhole && isOfOneChange(*scope)) {
        if (Done added = (scope->filter.pullRequest ? addPull(document, index, scope) : Done()).and_then([&] {
                return addRuns(document, index, scope);
            });
            !added)
            return added;
    }

    const Question question = questionOf(scope, Question::Purpose::Paper, choice);
    for (const Topic &topic : topics()) {
        if (!isInReport(topic, choice) || (isWhole && isOfOneChange(*scope) && !topic.has(Topic::InRunReports)))
            continue;
        const Result<Answer> answer = topic.ask(index, question);
        if (!answer)
            return failure(answer.error());
        if (isWhole && answer->table.rows.empty() && answer->more.blocks.empty())
            continue;
        if (topic.tab != Tab::Overview)
            document.addHeading(topic.tab == Tab::Matrix ? Tr::tr("Latest results") : topic.fullTitle(), 2);
        document.say(answer->summary);
        document.addTable({}, answer->table, question.most);
        document.append(answer->more);
    }
    return {};
}

Result<Members> projectMembers(Index &index, const ScopePtr &scope, const ReportChoice &choice)
{
    const Project &project = scope->project();
    Members members{{"name", project.name}, {"provider", project.provider}, {"notes", allNotes(*scope)}};
    if (choice.part == ReportChoice::Part::Whole) {
        const auto unjudged = [](const std::pair<QString, QString> &failing) {
            return Members{{"workflow", failing.first}, {"event", failing.second}};
        };
        members = members
            + Members{{"archived", project.archived},
                      {"url", project.url.toString()},
                      {"default_branch", project.defaultBranch},
                      {"synced", project.marks.syncedAt},
                      {"outcome", outcomeKey(scope->state.health(scope->now).outcome())},
                      {"unjudged", Value::listOf(scope->state.unjudged(), unjudged)}};
    }
    for (const Topic &topic : topics()) {
        if (!isInReport(topic, choice))
            continue;
        Result<Answer> answer = topic.answer(index, questionOf(scope, Question::Purpose::Data, choice));
        if (!answer)
            return failure(answer.error());
        for (Value::Member &member : answer->members) {
            if (std::ranges::count(members, member.key, &Value::Member::key) == 0)
                members.push_back(std::move(member));
        }
    }
    return members;
}

} // namespace

Result<Document> reportDocument(Index &index, const std::vector<ScopePtr> &scopes, const ReportChoice &choice)
{
    const bool hasDigest = choice.part == ReportChoice::Part::Digest
        || (choice.part == ReportChoice::Part::Whole && !scopes.empty() && !isOfOneChange(*scopes.front()));
    Result<Document> document = hasDigest ? PeriodDigest::of(index, scopes).map(&PeriodDigest::document) : Document();
    if (!document || choice.part == ReportChoice::Part::Digest)
        return document;
    if (hasDigest)
        document->blocks.emplace_back(block::Contents());

    QStringList names;
    for (const ScopePtr &scope : scopes) {
        names.append(scope->project().name);
        if (const Done added = addProject(*document, index, scope, choice); !added)
            return failure(added.error());
    }
    document->title = dotted({Tr::tr("CI report"), listOf(names)});
    if (choice.part == ReportChoice::Part::Whole && !scopes.empty())
        document->say({{}, Tr::tr("Made by Runboard on %1.").arg(dateTimeText(scopes.front()->now))}, Tone::Quiet);
    return document;
}

Value reportValue(Index &index, const std::vector<ScopePtr> &scopes, const ReportChoice &choice)
{
    const Value::Stream projects = [&index, scopes, choice](const Value::Sink &write) -> Done {
        for (const ScopePtr &scope : scopes) {
            Result<Members> members = projectMembers(index, scope, choice);
            if (!members)
                return failure(members.error());
            write(std::move(*members));
        }
        return {};
    };
    return Members{{"format", 1}, {"projects", projects}};
}

CsvReport reportCsv(Index &index, const std::vector<ScopePtr> &scopes, const ReportChoice &choice)
{
    const Topic &topic = topicOf(choice.part == ReportChoice::Part::OneTopic ? choice.tab : Tab::Runs);
    const Value::Stream rows = [&index, &topic, scopes, choice](const Value::Sink &write) -> Done {
        for (const ScopePtr &scope : scopes) {
            const auto writeRow = [&](const Value &row) {
                Value::Items cells{scope->project().name};
                std::ranges::copy(std::get<Value::Items>(row.content()), std::back_inserter(cells));
                write(std::move(cells));
            };
            if (Done written = topic.answer(index, questionOf(scope, Question::Purpose::Data, choice))
                                   .and_then([&](const Answer &answer) { return answer.csv(writeRow); });
                !written)
                return written;
        }
        return {};
    };
    return {QByteArrayList{"project"} + topic.csvNames(), rows};
}

} // namespace runboard
