#include "models/providers/github/githubcodehostparsers.h"

#include "models/formats/coverage/coveragewords.h"
#include "models/formats/unifieddiff.h"
#include "models/providers/github/githubjson.h"

#include "models/formats/knownerrorblock.h"
#include <QRegularExpression>

namespace runboard::github {
namespace {

/// GitHub lists no more files of a comparison.
constexpr size_t mostComparedFiles = 300;

Status stateNamed(const Json &state)
{
    const QString raw = state.text().toLower();
    return {raw, outcomeOf(raw)};
}

FileDiff fileDiffIn(const Json &file)
{
    const QString path = file["filename"].text();
    const QString status = file["status"].text();
    FileDiff diff{status == u"renamed" ? file["previous_filename"].text() : path, path};
    if (status == u"added" || status == u"copied")
        diff.oldPath.clear();
    else if (status == u"removed")
        diff.newPath.clear();
    diff.lines = parseHunks(file["patch"].text()).value_or(std::vector<DiffLine>());
    diff.withheld =
        diff.lines.empty() && (file["changes"].integer() != 0 || status == u"modified" || status == u"added");
    return diff;
}

} // namespace

Result<PullRequest> parsePullRequest(const Json &object)
{
    if (!object["number"].integer() || object["head"]["sha"].text().isEmpty())
        return lacks(u"number"_s);
    const Json head = object["head"];
    const Json base = object["base"];
    PullRequest pull{
        .number = *object["number"].integer(),
        .title = object["title"].text(),
        .author = object["user"]["login"].text(),
        .url = object["html_url"].text(),
        .draft = object["draft"].isTrue(),
        .branch = head["ref"].text(),
        .fork = forkOf(head["repo"], base["repo"]),
        .head = head["sha"].text(),
        .baseBranch = base["ref"].text(),
        .baseCommit = base["sha"].text(),
        .created = object["created_at"].time().value_or(Time()),
        .closed = object["closed_at"].time(),
    };
    pull.updated = object["updated_at"].time().value_or(pull.created);
    for (const Json &label : object["labels"].items())
        pull.labels.append(label["name"].text());
    if (object["merged_at"].time()) {
        pull.state = PullRequest::State::Merged;
        pull.mergeCommit = object["merge_commit_sha"].text();
    } else if (object["state"].text() != u"open") {
        pull.state = PullRequest::State::Closed;
    }
    return pull;
}

Result<Page<PullRequest>> parsePullRequests(const Json &body)
{
    return pageOf<PullRequest>(body, {}, parsePullRequest);
}

Result<Page<Check>> parseStatuses(const Json &body)
{
    return pageOf<Check>(body, "statuses", [](const Json &object) {
        return Check{.name = object["context"].text(),
                     .status = stateNamed(object["state"]),
                     .description = object["description"].text(),
                     .url = object["target_url"].text()};
    });
}

Result<Page<Check>> parseChecks(const Json &body)
{
    return pageOf<Check>(body, "check_runs", [](const Json &object) {
        static const QRegularExpression runInAddress(uR"(/actions/runs/(\d+))"_s);
        const QString url = object["details_url"].text();
        const bool isJob = object["app"]["slug"].text() == u"github-actions" && url.contains(runInAddress);
        return Check{isJob ? Check::Kind::Job : Check::Kind::App,
                     object["name"].text(),
                     statusOf(object),
                     object["app"]["name"].text(),
                     object["output"]["title"].text(),
                     url,
                     {isJob ? runInAddress.match(url).captured(1) : QString()}};
    });
}

Result<Page<Comment>> parseComments(const Json &body)
{
    return pageOf<Comment>(body, {}, [](const Json &object) {
        return Comment{object["issue_url"].text().section(u'/', -1).toLongLong(), object["user"]["login"].text(),
                       object["body"].text()};
    });
}

Result<Page<Deployment>> parseDeployments(const Json &body)
{
    return pageOf<Deployment>(body, {}, [](const Json &object) -> Result<Deployment> {
        const std::optional<Time> created = object["created_at"].time();
        if (!object["id"].integer() || !created)
            return lacks(u"id"_s);
        return Deployment{object["id"].id(),
                          object["environment"].text(),
                          object["sha"].text(),
                          object["ref"].text(),
                          object["creator"]["login"].text(),
                          *created,
                          object["updated_at"].time().value_or(*created)};
    });
}

Result<Page<RunArtifact>> parseRunArtifacts(const Json &body)
{
    return pageOf<RunArtifact>(body, "artifacts", [](const Json &object) {
        return RunArtifact{
            artifactOf(object), {object["workflow_run"]["id"].id()}, object["created_at"].time().value_or(Time())};
    });
}

Result<Diff> parseChangedFiles(const Json &body)
{
    Diff diff{.mergeBase = body["merge_base_commit"]["sha"].text()};
    for (const Json &file : body["files"].items())
        diff.files.push_back(fileDiffIn(file));
    diff.isCut = diff.files.size() >= mostComparedFiles || !body["files"].isArray();
    return diff;
}

Result<Diff> parseComparedFiles(const Json &body)
{
    return body["merge_base_commit"]["sha"].text().isEmpty() ? lacks(u"merge_base_commit"_s) : parseChangedFiles(body);
}

Result<Deployment> withDeploymentState(Deployment deployment, const Json &statuses)
{
    if (!statuses.isArray())
        return lacks(Tr::tr("list"));
    const std::vector<Json> states = statuses.items();
    // Their order is not promised, and several can fall in one second.
    const auto rank = [](const Json &state) {
        const Status status = stateNamed(state["state"]);
        return std::tuple(status.raw != u"inactive", std::max(state["created_at"].time(), state["createdAt"].time()),
                          isDecided(status.outcome));
    };
    const auto latest = std::ranges::max_element(states, {}, rank);
    deployment.status = Status{u"pending"_s, outcomeOf(u"pending"_s)};
    if (latest != states.end()) {
        deployment.status = stateNamed((*latest)["state"]);
        deployment.description = (*latest)["description"].text();
        deployment.url = (*latest)["log_url"].text() + (*latest)["logUrl"].text();
    }
    return deployment;
}

std::vector<Check> checksInRollup(const Json &nodes)
{
    std::vector<Check> checks;
    for (const Json &node : nodes.items()) {
        const Json run = node["checkSuite"]["workflowRun"];
        if (!node["context"].text().isEmpty()) {
            checks.push_back({.name = node["context"].text(),
                              .status = stateNamed(node["state"]),
                              .description = node["description"].text(),
                              .url = node["targetUrl"].text()});
        } else if (!node["name"].text().isEmpty()) {
            checks.push_back({run.isObject() ? Check::Kind::Job : Check::Kind::App,
                              node["name"].text(),
                              statusOf(node),
                              (run.isObject() ? run["workflow"] : node["checkSuite"]["app"])["name"].text(),
                              node["title"].text(),
                              node["detailsUrl"].text(),
                              {run["databaseId"].id()}});
        }
    }
    return checks;
}

QStringList requiredInRollup(const Json &nodes)
{
    QStringList names;
    for (const Json &node : nodes.items()) {
        if (node["isRequired"].isTrue())
            names.append(node["context"].text() + node["name"].text());
    }
    return names;
}

Result<Page<QStringList>> parseRequiredChecks(const Json &rules)
{
    if (!rules.isArray())
        return lacks(u"rules"_s);
    Page<QStringList> page;
    for (const Json &rule : rules.items()) {
        QStringList &names = page.items.emplace_back();
        for (const Json &check : rule["parameters"]["required_status_checks"].items())
            names.append(check["context"].text());
    }
    return page;
}

Result<BranchRules> parseBranch(const Json &branch)
{
    if (branch["commit"]["sha"].text().isEmpty())
        return lacks(u"commit"_s);
    const Json checks = branch["protection"]["required_status_checks"];
    return BranchRules{branch["commit"]["sha"].text(),
                       checks["enforcement_level"].text() == u"off" ? QStringList() : checks["contexts"].texts()};
}

Inspection inspectionOf(const Json &pull)
{
    static const QHash<QString, Inspection::Review> reviews{
        {u"REVIEW_REQUIRED"_s, Inspection::Review::Required},
        {u"CHANGES_REQUESTED"_s, Inspection::Review::ChangesRequested},
        {u"APPROVED"_s, Inspection::Review::Approved}};
    Inspection inspection{.review = reviews.value(pull["reviewDecision"].text())};
    if (const QString mergeable = pull["mergeable"].text(); mergeable == u"MERGEABLE" || mergeable == u"CONFLICTING")
        inspection.conflicts = mergeable == u"CONFLICTING";
    for (const std::string_view end : {"earliest", "latest"}) {
        for (const Json &comment : pull[end]["nodes"].items()) {
            if (isCodecovAuthor(comment["author"]["login"].text()) && parseCodecovComment(comment["body"].text()))
                inspection.coverageComment = comment["body"].text();
        }
    }
    return inspection;
}

Result<TrackedIssue> parseIssue(const Json &object)
{
    if (!object["number"].integer())
        return lacks(u"number"_s);
    // The list of issues has the pull requests too.
    const QString block = object["pull_request"].isObject() ? QString() : knownErrorBlockIn(object["body"].text());
    const bool isTrusted =
        QStringList{u"OWNER"_s, u"MEMBER"_s, u"COLLABORATOR"_s}.contains(object["author_association"].text());
    const Time updated = object["updated_at"].time().value_or(Time());
    return TrackedIssue{*object["number"].integer(),
                        object["html_url"].text(),
                        object["title"].text(),
                        object["assignee"]["login"].text(),
                        isTrusted ? block : QString(),
                        updated,
                        object["state"].text() == u"closed"
                            ? std::optional(object["closed_at"].time().value_or(updated))
                            : std::nullopt,
                        !isTrusted && !block.isEmpty()};
}

Result<Page<TrackedIssue>> parseIssues(const Json &body)
{
    return pageOf<TrackedIssue>(body, {}, parseIssue);
}

Result<Page<QString>> parseOwnRepositories(const Json &body)
{
    return pageOf<QString>(body, {}, [](const Json &object) {
        return object["archived"].isTrue() || object["fork"].isTrue() ? QString() : object["full_name"].text();
    });
}

} // namespace runboard::github
