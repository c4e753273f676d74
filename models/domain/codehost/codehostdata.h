#pragma once

#include "models/domain/codehost/checksurvey.h"
#include "models/domain/codehost/pullrequest.h"

namespace runboard {

/// How far the syncing of pull requests, deployments and coverage has come.
struct CodeHostMarks
{
    struct Refusal
    {
        /// Empty where the server simply has no such thing.
        QString message;
        QString credential;
        Time when;
    };

    std::optional<Time> checkedAt;
    /// Every pull request that was updated in between is stored.
    std::optional<TimeRange> pulls;
    /// Every artifact that was created in between has been considered, under `artifactRule`.
    std::optional<TimeRange> artifacts;
    QString artifactRule;
    /// The list of artifacts was too long to read back any further than this.
    std::optional<Time> artifactsCutAt;
    std::optional<Time> codecovAskedAt;
    /// The login that the token belongs to, and that token's fingerprint.
    QString viewer;
    QString viewerCredential;
    /// By the part of the sync that met it. The names are stored, and those about coverage begin with that word.
    std::map<std::string, Refusal> refusals;

    static constexpr auto pullsPart = "pulls";
    static constexpr auto issuesPart = "issues";
    static bool isAboutCoverage(const std::string &part) { return part.starts_with("coverage"); }
};

/// The records that a sync has at hand: the recent ones, and those that it has asked for.
struct CodeHostData
{
    std::map<qint64, PullRequest> pulls;
    std::map<QString, Deployment> deployments;
    /// By commit.
    std::map<QString, BranchChecks> branchChecks;
    std::map<std::pair<CoverageSource, QString>, CommitCoverage> coverage;
    CodeHostMarks marks;
    CheckSurvey survey;

    /// The default branch's latest, if it has been looked at.
    const BranchChecks *tip() const
    {
        const auto latest =
            std::ranges::max_element(branchChecks, {}, [](const auto &entry) { return entry.second.firstSeen; });
        return latest == branchChecks.end() ? nullptr : &latest->second;
    }
};

} // namespace runboard
