#include "models/index/engine/deployments.h"

#include "models/analysis/pulls/pullmembership.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/engine/runselection.h"

#include <QRegularExpression>
#include <set>

namespace runboard::indexing {

namespace {

std::optional<qint64> pullNamedBy(const Deployment &deployment)
{
    static const QRegularExpression ofPull(uR"(pull/(\d+)/)"_s);
    const QRegularExpressionMatch match = ofPull.match(deployment.ref);
    return match.hasMatch() ? std::optional(match.captured(1).toLongLong()) : std::nullopt;
}

/// No branch has a space in its name.
QString pullTarget(qint64 number)
{
    return u"pull %1"_s.arg(number);
}

QString deploymentTarget(const Deployment &deployment)
{
    const std::optional<qint64> number = pullNamedBy(deployment);
    return number ? pullTarget(*number) : deployment.ref;
}

void sortDeployments(std::vector<Deployment> &deployments)
{
    std::ranges::sort(deployments, std::greater(),
                      [](const Deployment &each) { return std::tie(each.created, each.id); });
}

std::optional<PullRequest> deployedPull(IndexedProject &project, const Deployment &deployment,
                                        const std::string &isInView)
{
    const QString &defaultBranch = project.project().defaultBranch;
    std::set<qint64> builders;
    if (deployment.ref != defaultBranch) {
        for (const Run &run : completed(project, must(project.storedRuns().runs({.commit = deployment.commit})))) {
            if (run.pullRequest && project.project().follows(run.workflowId))
                builders.insert(*run.pullRequest);
        }
    }
    std::string candidates = "number IN (SELECT " + std::to_string(pullNamedBy(deployment).value_or(-1));
    for (const auto &[column, value] :
         {std::pair("head", deployment.commit), std::pair("merge_commit", deployment.commit),
          std::pair("subject", store::pullSubject({}, deployment.ref))}) {
        if (!value.isEmpty())
            candidates.append(" UNION SELECT number FROM pulls WHERE project = ?1 AND ")
                .append(column)
                .append(" = ")
                .append(sqlText(value));
    }
    for (const qint64 number : builders)
        candidates.append(" UNION SELECT ").append(std::to_string(number));

    // Unary + stops SQLite from choosing `pulls_by_update`, which would be a scan of all pull requests.
    for (const PullRequest &pull : listedPulls(project,
                                               candidates.append(") AND +(")
                                                   .append(isInView)
                                                   .append(") ORDER BY +open DESC, updated DESC, number DESC"))) {
        if (deploys(deployment, pull, defaultBranch, builders.contains(pull.number)))
            return pull;
    }
    return std::nullopt;
}

} // namespace

void copyDeployments(IndexedProject &project, const store::RecordQuery &revised)
{
    Query save(project.sql(), "INSERT OR IGNORE INTO deployments VALUES (?, ?, ?)");
    for (const Deployment &deployment : project.records<Deployment>(revised))
        save.run(project.id(), deploymentTarget(deployment), deployment.id);
}

std::vector<Deployment> deploymentsOf(IndexedProject &project, const PullRequest &pull, std::span<const Run> runs)
{
    std::vector<Deployment> deployments;
    if (!Query(project.sql(), "SELECT 1 FROM deployments WHERE project = ?").with(project.id()).nextRow())
        return deployments;
    const auto add = [&](const store::RecordQuery &query) {
        std::ranges::move(project.records<Deployment>(query), std::back_inserter(deployments));
    };

    QStringList built;
    std::ranges::transform(runs, std::back_inserter(built), &Run::commit);
    QStringList commits = built + QStringList{pull.head, pull.mergeCommit};
    commits.removeDuplicates();
    commits.removeAll(QString());
    for (const QString &commit : std::as_const(commits))
        add({.commit = commit});

    const QString &defaultBranch = project.project().defaultBranch;
    Query targeted(project.sql(), "SELECT remote_id FROM deployments WHERE project = ? AND target IN (?, ?)");
    for (targeted.with(project.id(), pullTarget(pull.number),
                       pull.fork.isEmpty() && pull.branch != defaultBranch ? std::optional(pull.branch) : std::nullopt);
         targeted.nextRow();)
        add({.key = targeted.text()});

    sortDeployments(deployments);
    deployments.erase(std::ranges::unique(deployments, {}, &Deployment::id).begin(), deployments.end());
    std::erase_if(deployments, [&](const Deployment &each) {
        return !deploys(each, pull, defaultBranch, built.contains(each.commit));
    });
    return deployments;
}

std::vector<Environment> environmentsOf(IndexedProject &project, const Filter &filter, size_t mostOfEach)
{
    const QStringList names = must(store::environments(project.store(), project.id()));
    const std::string isInView = names.isEmpty() ? "" : pullIsInView(project, filter);
    std::vector<Environment> environments;
    for (const QString &name : names) {
        project.stopIfCancelled();
        std::vector<Deployment> history = project.records<Deployment>(
            {.subject = name,
             .time = {filter.since.value_or(Time::min()), filter.until.value_or(Time::max())},
             .limit = mostOfEach});
        if (history.empty())
            history = project.records<Deployment>({.subject = name, .limit = 1});
        sortDeployments(history);
        Environment &environment = environments.emplace_back(Environment{name});
        for (const Deployment &deployment : history)
            environment.history.push_back({deployment, deployedPull(project, deployment, isInView)});
    }
    std::ranges::sort(environments, std::greater(), [](const Environment &each) {
        const Deployment &latest = each.history.front().deployment;
        return std::tie(latest.created, latest.id);
    });
    return environments;
}

} // namespace runboard::indexing
