#pragma once

#include "models/domain/codehost/pullrequest.h"
#include "tests/support/githubjson.h"

#include <QMap>

namespace runboard::test {

/// The fake server's pull requests, outside checks, deployments and diffs, as GitHub would send them.
struct FakeCodeHost
{
    /// With their review, conflicts and comment in `inspection`.
    std::vector<PullRequest> pulls;
    /// The list has no pages, and ends after so many.
    size_t mostListed = SIZE_MAX;
    /// By commit or branch.
    QMap<QString, std::vector<Check>> checks;
    /// By a ruleset, on every branch.
    QStringList requiredChecks;
    /// Newest first.
    std::vector<Deployment> deployments;
    /// Hunks by path, the same between any two commits.
    QMap<QString, QString> hunks;
    /// Absent for the base that was asked for.
    std::optional<QString> mergeBase;
    QString commentAuthor = QStringLiteral("codecov[bot]");

    /// For a path below the repository; absent if it is none of these.
    std::optional<wire::Value> rest(const QString &path) const;
    /// Adds what a query asks of the repository.
    void answer(const QString &query, const wire::Value &variables, wire::Value &repository) const;
    /// What a comparison says beside its commits.
    wire::Value comparison(const QString &base) const;
};

/// Open, from the branch "topic-N" into main.
PullRequest pullRequest(qint64 number, const QString &head, const QString &base, Time created);
/// A run of it.
Run runOf(const PullRequest &pull, Run run);
Check commitStatus(const QString &name, const QString &state, const QString &description = {}, const QString &url = {});

} // namespace runboard::test
