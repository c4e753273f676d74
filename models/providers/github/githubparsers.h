#pragma once

#include "models/domain/projects/project.h"
#include "models/formats/json.h"

/// Pure functions from GitHub's JSON to domain values.
namespace runboard::github {

template <typename Item>
struct Page
{
    std::vector<Item> items;
    /// Of the whole list, where GitHub says.
    qint64 total = 0;
};

struct AnnotationCount
{
    JobId job{};
    qint64 count = 0;
};

/// One page of one check suite, from GraphQL.
struct SuitePage
{
    std::map<JobId, QList<Annotation>> byJob;
    /// Where the next page starts, if there is one.
    QString cursor;
};

Outcome outcomeOf(const QString &rawStatus);
Trigger triggerOf(const QString &event);

/// `known`, with what the reply says about it.
[[nodiscard]] Result<Project> parseRepository(const Json &body, Project known);
[[nodiscard]] Result<Page<Workflow>> parseWorkflows(const Json &body);
[[nodiscard]] Result<Run> parseRun(const Json &body);
[[nodiscard]] Result<Page<Run>> parseRuns(const Json &body);
[[nodiscard]] Result<Job> parseJob(const Json &body);
[[nodiscard]] Result<Page<Job>> parseJobs(const Json &body);
[[nodiscard]] Result<Page<AnnotationCount>> parseCheckRuns(const Json &body);
[[nodiscard]] Result<Page<Annotation>> parseAnnotations(const Json &body);
[[nodiscard]] Result<Page<Artifact>> parseArtifacts(const Json &body);
[[nodiscard]] Result<Page<Commit>> parseComparison(const Json &body);

/// The suites aliased s0, s1 and so on. One that GitHub could not give is empty.
/// A query that was too heavy is an error of the kind `Timeout`.
[[nodiscard]] Result<std::vector<SuitePage>> parseSuites(const Json &body, size_t count);

/// The two ids of a run's check suite, which travel in `Run::handle`.
QString suiteRestId(const Run &run);
QString suiteNodeId(const Run &run);

} // namespace runboard::github
