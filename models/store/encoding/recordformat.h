#pragma once

#include "models/domain/codehost/codehostdata.h"
#include "models/domain/projects/notice.h"

#include "models/domain/codehost/checksurvey.h"
#include <nlohmann/json.hpp>

// How records are written: CBOR maps. The keys are the names of the fields, and a test pins them. A field may be added,
// and then reads as its default from older records; renaming one needs a migration.

template <>
struct nlohmann::adl_serializer<QString>
{
    static void to_json(json &value, const QString &text) { value = text.toStdString(); }
    static void from_json(const json &value, QString &text) { text = QString::fromStdString(value.get<std::string>()); }
};

template <>
struct nlohmann::adl_serializer<runboard::Time>
{
    static void to_json(json &value, runboard::Time time) { value = runboard::epochSeconds(time); }
    static void from_json(const json &value, runboard::Time &time)
    {
        time = runboard::timeFromEpoch(value.get<qint64>());
    }
};

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>>
{
    static void to_json(json &value, const std::optional<Value> &optional)
    {
        value = optional ? json(*optional) : json();
    }
    static void from_json(const json &value, std::optional<Value> &optional)
    {
        optional = value.is_null() ? std::nullopt : std::optional(value.get<Value>());
    }
};

namespace runboard {

// NOLINTBEGIN(readability-identifier-naming): the macro names its own variables.
NLOHMANN_JSON_SERIALIZE_ENUM(Outcome,
                             {{Outcome::Unknown, 3},
                              {Outcome::Failed, 0},
                              {Outcome::TimedOut, 1},
                              {Outcome::Allowed, 2},
                              {Outcome::Cancelled, 4},
                              {Outcome::Waiting, 5},
                              {Outcome::Running, 6},
                              {Outcome::Queued, 7},
                              {Outcome::Passed, 8},
                              {Outcome::Skipped, 9},
                              {Outcome::Unstable, 10},
                              {Outcome::Gated, 11}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunId, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Status, raw)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TimeRange, from, to)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Percent, units)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CoverageCounts, files, hits, misses, partials)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Coverage, percent, counts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CommitCoverage, source, commit, branch, ofPullRequest, title, time,
                                                coverage, legs, artifacts, runs, problems, ciFailed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CoverageDiff, source, base, head, patch, statedChange, basis,
                                                baseCommit, headCommit, baseLegs, headLegs, statedIncomplete, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Check, kind, name, status, maker, description, url, run)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Gap, kind, subject, detail)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BranchRules, tip, required)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CheckSurvey::Commit, version, askedAt, runs, readVersion, isListed,
                                                checks, gaps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CheckSurvey::Branch, rules, gaps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CheckSurvey, roundAt, rounds, isOverdue, commits, branches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BranchChecks, branch, commit, firstSeen, checks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Inspection, commit, stamp, review, conflicts, checks, failingOnBase,
                                                coverageComment, required, gaps, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PatchFacts, commit, artifacts, mergeBase, coverage, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PullRequest, number, title, author, url, labels, state, draft, branch,
                                                fork, head, baseBranch, baseCommit, mergeCommit, created, updated,
                                                closed, inspection, patch, codecov, headChangedAfter)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Deployment, id, environment, commit, ref, creator, created, updated,
                                                status, description, url)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CodeHostMarks::Refusal, message, credential, when)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CodeHostMarks, checkedAt, pulls, artifacts, artifactRule,
                                                artifactsCutAt, codecovAskedAt, viewer, viewerCredential, refusals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Notice, kind, project, time, title, body, run, outcome, url, serial,
                                                problem)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(NoticeLedger, since, broken, untold, told, history, delivered)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TrackedIssue, number, url, title, assignee, block, updated, closed,
                                                isByOutsider)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Edit, line, added, removed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TouchedFile, path, edits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Commit, id, title, author, files, hasAllFiles)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CommitRange, base, head, commits, isWhole, wasAskedForFiles)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TrackedIssues, issues)
// NOLINTEND(readability-identifier-naming)

} // namespace runboard
