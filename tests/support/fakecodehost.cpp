#include "tests/support/fakecodehost.h"

#include "models/analysis/pulls/pullsummary.h"
#include "models/domain/base/text.h"
#include "models/providers/github/githubparsers.h"

#include <QRegularExpression>

namespace runboard::test {
namespace {

using wire::text;
using wire::Value;

template <typename Items, typename Convert>
Value listed(const Items &items, Convert convert)
{
    Value list = Value::array();
    for (const auto &item : items) {
        if (Value value = convert(item); !value.is_null())
            list.push_back(std::move(value));
    }
    return list;
}

Value restPull(const PullRequest &pull)
{
    const Value closed = pull.closed ? text(isoText(*pull.closed)) : Value();
    return {{"number", pull.number},
            {"title", text(pull.title)},
            {"state", pull.isOpen() ? "open" : "closed"},
            {"draft", pull.draft},
            {"user", {{"login", text(pull.author)}}},
            {"labels", listed(pull.labels, [](const QString &label) { return Value{{"name", text(label)}}; })},
            {"created_at", text(isoText(pull.created))},
            {"updated_at", text(isoText(pull.updated))},
            {"closed_at", closed},
            {"merged_at", pull.state == PullRequest::State::Merged ? closed : Value()},
            {"head",
             {{"ref", text(pull.branch)},
              {"sha", text(pull.head)},
              {"repo", {{"id", pull.fork.isEmpty() ? wire::repositoryId : 1}, {"full_name", text(pull.fork)}}}}},
            {"base",
             {{"ref", text(pull.baseBranch)}, {"sha", text(pull.baseCommit)}, {"repo", {{"id", wire::repositoryId}}}}}};
}

Value restCheck(const Check &check, Check::Kind kind)
{
    if (check.kind != kind)
        return {};
    if (kind == Check::Kind::Status)
        return {{"context", text(check.name)},
                {"state", text(check.status.raw)},
                {"description", text(check.description)},
                {"target_url", text(check.url)}};
    return {{"name", text(check.name)},
            {"status", "completed"},
            {"conclusion", text(check.status.raw)},
            {"app", {{"name", text(check.maker)}}}};
}

Value rollupNode(const Check &check)
{
    const Value state = text(check.status.raw.toUpper());
    if (check.kind == Check::Kind::Status)
        return {{"context", text(check.name)},
                {"state", state},
                {"description", text(check.description)},
                {"targetUrl", text(check.url)}};
    return {{"name", text(check.name)},
            {"status", "COMPLETED"},
            {"conclusion", state},
            {"checkSuite", {{"app", {{"name", text(check.maker)}}}}}};
}

Value deploymentStates(const Deployment &deployment)
{
    const Value time = text(isoText(deployment.updated));
    return Value::array({{{"state", text(deployment.status->raw)}, {"created_at", time}},
                         {{"state", "queued"}, {"created_at", text(isoText(deployment.created - 1s))}}});
}

} // namespace

std::optional<Value> FakeCodeHost::rest(const QString &path) const
{
    if (path == u"/issues")
        return Value::array();
    const QString middle = path.section(u'/', 2, -2);
    if (const auto pull = std::ranges::find(pulls, path.section(u'/', 2).toLongLong(), &PullRequest::number);
        path.startsWith(u"/pulls/") && pull != pulls.end())
        return restPull(*pull);
    if (path.endsWith(u"/pulls")) {
        std::vector<PullRequest> latestFirst = pulls;
        std::ranges::stable_sort(latestFirst, std::greater(), &PullRequest::updated);
        latestFirst.resize(std::min(latestFirst.size(), mostListed));
        return listed(latestFirst, restPull);
    }
    if (path.startsWith(u"/commits/")) {
        const Check::Kind kind = path.endsWith(u"/status") ? Check::Kind::Status : Check::Kind::App;
        return Value{{"sha", text(middle)},
                     {kind == Check::Kind::Status ? "statuses" : "check_runs",
                      listed(checks.value(middle), [kind](const Check &check) { return restCheck(check, kind); })}};
    }
    if (path.startsWith(u"/rules/branches/")) {
        const Value required =
            listed(requiredChecks, [](const QString &name) { return Value{{"context", text(name)}}; });
        return Value::array(
            {{{"type", "required_status_checks"}, {"parameters", {{"required_status_checks", required}}}}});
    }
    if (path.startsWith(u"/issues/")) {
        return listed(pulls, [&](const PullRequest &pull) {
            return Value{{"issue_url", text(u"/issues/%1"_s.arg(pull.number))},
                         {"user", {{"login", text(commentAuthor)}}},
                         {"body", text(pull.inspection.coverageComment)}};
        });
    }
    if (path == u"/deployments") {
        return listed(deployments, [](const Deployment &each) {
            return Value{{"id", each.id.toLongLong()},
                         {"environment", text(each.environment)},
                         {"sha", text(each.commit)},
                         {"ref", text(each.ref)},
                         {"created_at", text(isoText(each.created))},
                         {"updated_at", text(isoText(each.updated))}};
        });
    }
    const auto deployment = std::ranges::find(deployments, middle, &Deployment::id);
    if (path.startsWith(u"/deployments/") && deployment != deployments.end())
        return deploymentStates(*deployment);
    return std::nullopt;
}

void FakeCodeHost::answer(const QString &query, const Value &variables, Value &repository) const
{
    constexpr size_t pageSize = 100;
    const auto variable = [&](const QString &name) {
        return QString::fromStdString(variables.value(name.toStdString(), ""));
    };
    for (const auto &field : QRegularExpression(uR"((\w+): pullRequest\(number: (\d+))"_s).globalMatch(query)) {
        const Inspection &facts =
            std::ranges::find(pulls, field.captured(2).toLongLong(), &PullRequest::number)->inspection;
        const Value comment{{"author", {{"login", text(commentAuthor)}}}, {"body", text(facts.coverageComment)}};
        repository[field.captured(1).toStdString()] = {
            {"reviewDecision",
             facts.review == Inspection::Review::Required ? Value("REVIEW_REQUIRED")
                                                          : text(reviewKey(facts.review).toUpper())},
            {"mergeable", facts.conflicts.value_or(false) ? "CONFLICTING" : "MERGEABLE"},
            {"latest", {{"nodes", Value::array({comment})}}}};
    }
    for (const auto &field :
         QRegularExpression(uR"((c\d+): object\(expression: \$(\w+).*?after: \$(\w+))"_s).globalMatch(query)) {
        const std::vector<Check> all = checks.value(variable(field.captured(2)));
        const size_t first = variable(field.captured(3)).toUInt();
        const size_t end = std::min(first + pageSize, all.size());
        repository[field.captured(1).toStdString()]["statusCheckRollup"]["contexts"] = {
            {"nodes", listed(std::span(all).subspan(first, end - first), rollupNode)},
            {"pageInfo", {{"hasNextPage", end < all.size()}, {"endCursor", std::to_string(end)}}}};
    }
    for (const auto &field : QRegularExpression(uR"((o\d+): object)"_s).globalMatch(query)) {
        const std::vector<Check> all = checks.value(variable(field.captured(1)));
        const bool havePassed =
            std::ranges::all_of(all, [](const Check &check) { return check.status.raw == u"success"; });
        repository[field.captured(1).toStdString()]["statusCheckRollup"] = {
            {"state", havePassed ? "SUCCESS" : "FAILURE"}, {"contexts", {{"totalCount", all.size()}}}};
    }
    if (query.contains(u"deployments(")) {
        repository["deployments"]["nodes"] = listed(deployments, [](const Deployment &each) {
            return Value{{"databaseId", each.id.toLongLong()}, {"statuses", {{"nodes", deploymentStates(each)}}}};
        });
    }
}

Value FakeCodeHost::comparison(const QString &base) const
{
    return {{"merge_base_commit", {{"sha", text(mergeBase.value_or(base))}}},
            {"files", listed(hunks.keys(), [this](const QString &path) {
                 return Value{{"filename", text(path)}, {"status", "modified"}, {"patch", text(hunks.value(path))}};
             })}};
}

PullRequest pullRequest(qint64 number, const QString &head, const QString &base, Time created)
{
    return {.number = number,
            .title = u"Proposal %1"_s.arg(number),
            .author = u"contributor"_s,
            .branch = u"topic-%1"_s.arg(number),
            .head = head,
            .baseBranch = u"main"_s,
            .baseCommit = base,
            .created = created,
            .updated = created};
}

Run runOf(const PullRequest &pull, Run run)
{
    run.event = u"pull_request"_s;
    run.trigger = Trigger::PullRequest;
    run.branch = pull.branch;
    run.fork = pull.fork;
    run.commit = pull.head;
    return run;
}

Check commitStatus(const QString &name, const QString &state, const QString &description, const QString &url)
{
    return {.name = name, .status = {state, github::outcomeOf(state)}, .description = description, .url = url};
}

} // namespace runboard::test
