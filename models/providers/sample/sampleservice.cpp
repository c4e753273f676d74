#include "models/providers/sample/sampleservice.h"

#include "models/domain/base/text.h"
#include "models/providers/sample/samplecodehost.h"
#include "models/providers/sample/samplefiles.h"
#include "models/providers/sample/samplehistory.h"
#include "models/providers/sample/sampletests.h"

namespace runboard {
namespace {

constexpr QStringView culprit = u"7be41c09d2a35f68e1b04c7a9d3f52e806a1c4b7";
constexpr QStringView brokenFile = u"src/vulkan/pipeline.cpp";

bool hasTheBuildError(const Run &run)
{
    return std::ranges::any_of(run.jobs, [](const Job &job) {
        return job.annotations && std::ranges::count(*job.annotations, brokenFile, &Annotation::path) > 0;
    });
}

class SampleProvider : public Provider
{
public:
    SampleProvider(Project project, const SampleHistory &history)
        : m_project(std::move(project))
        , m_history(history)
    {
    }

    Result<Project> describe(const Call &) override { return m_project; }
    Result<std::vector<Workflow>> workflows(const Call &) override { return m_history.workflows; }
    Result<LatestRuns> latestRuns(const Call &) override { return LatestRuns{m_history.runs}; }
    // The latest runs are all there are, so no list has more to add.
    Result<std::vector<Run>> liveRuns(const Call &) override { return {}; }
    RunListing runsCreatedIn(const RunSpan &, const Call &) override { return {}; }

    Result<Run> run(const RunId &id, const Call &) override
    {
        const auto found = std::ranges::find(m_history.runs, id, &Run::id);
        if (found == m_history.runs.end())
            return failure(Error::Kind::NotFound, Tr::tr("The sample has no such run."));
        return *found;
    }

    Result<std::vector<Job>> jobs(const Run &head, const Call &call) override
    {
        return run(head.id, call).map([](const Run &whole) { return whole.jobs; });
    }

    std::vector<RunAnnotations> annotations(std::span<const Run> runs, std::optional<int>, const Call &call) override
    {
        std::vector<RunAnnotations> found;
        for (const Run &head : runs) {
            RunAnnotations &annotations = found.emplace_back();
            for (const Job &job : jobs(head, call).value_or(std::vector<Job>()))
                annotations.byJob[job.id].annotations = *job.annotations;
        }
        return found;
    }

    Result<std::vector<Artifact>> artifacts(const Run &head, const Call &call) override
    {
        return run(head.id, call).map([](const Run &whole) { return *whole.artifacts; });
    }

    std::vector<Result<QString>> files(std::span<const FileAtCommit> files, const Call &) override
    {
        std::vector<Result<QString>> texts;
        for (const FileAtCommit &file : files)
            texts.emplace_back(sample::workflowFile(file.path));
        return texts;
    }

    Result<QByteArray> fileBytes(const FileAtCommit &file, const Call &) override
    {
        return sample::workflowFile(file.path).toUtf8();
    }

    Result<QByteArray> log(const Run &run, const Job &job, const Call &) override
    {
        return sample::log(run, wholeJob(job.id).second);
    }

    Result<QByteArray> download(const Artifact &artifact, qint64, const Call &) override
    {
        if (std::optional<QByteArray> report = m_codeHost.coverageReport(artifact))
            return std::move(*report);
        // A test report has the id of its job.
        const auto [run, job] = wholeJob(JobId(artifact.id.toLongLong()));
        return sample::testReport(run, job);
    }

    Result<std::vector<Commit>> commitsBetween(const QString &base, const QString &head, const Call &) override
    {
        const auto newest = std::ranges::find(m_history.runs, head, &Run::commit);
        std::vector<Commit> commits;
        for (auto run = newest; run != m_history.runs.end() && run->commit != base; ++run) {
            if (run->workflowId == newest->workflowId && run->branch == newest->branch)
                commits.insert(commits.begin(), {run->commit, run->title, run->actor});
        }
        // The push that broke the build brought one more commit.
        if (newest != m_history.runs.end() && startsTheBuildError(*newest, base))
            commits.insert(commits.begin(),
                           {culprit.toString(), u"Bind textures without descriptor sets"_s, u"sample-contributor"_s});
        return commits;
    }

    Result<Diff> changesOf(const QString &commit, const Call &) override
    {
        if (commit == culprit)
            return Diff{
                {{brokenFile.toString(), brokenFile.toString(), {{std::nullopt, 188, u"pool.bindless(textures);"_s}}}}};
        return Diff{{{u"src/scene/graph.cpp"_s, u"src/scene/graph.cpp"_s}}};
    }

    Done act(Action, const Link &, const Call &) override
    {
        return failure(Error::Kind::Forbidden, Tr::tr("The sample has no server."));
    }

    std::optional<Quota> quota() const override { return std::nullopt; }
    CodeHost *codeHost() override { return &m_codeHost; }

private:
    bool startsTheBuildError(const Run &run, const QString &base) const
    {
        const auto before = std::ranges::find(m_history.runs, base, &Run::commit);
        return hasTheBuildError(run) && before != m_history.runs.end() && !hasTheBuildError(*before);
    }

    /// With its run's number.
    std::pair<Run, Job> wholeJob(JobId id) const
    {
        for (const Run &run : m_history.runs) {
            if (const auto job = std::ranges::find(run.jobs, id, &Job::id); job != run.jobs.end())
                return {{.number = run.number}, *job};
        }
        return {{}, {.annotations = QList<Annotation>()}};
    }
    Project m_project;
    const SampleHistory &m_history;
    SampleCodeHost m_codeHost{m_history};
};

} // namespace

Project SampleService::project()
{
    return {.provider = u"sample"_s, .remoteId = u"1"_s, .name = u"sample/lumen"_s, .defaultBranch = u"main"_s};
}

QString SampleService::key() const
{
    return project().provider;
}

QString SampleService::displayName() const
{
    return Tr::tr("Sample");
}

std::unique_ptr<Provider> SampleService::connect(const Project &project, const Connection & /*connection*/) const
{
    // Dated once, or its runs would move with every poll.
    static const SampleHistory history(systemTime());
    return std::make_unique<SampleProvider>(project, history);
}

Abilities SampleService::abilities(const SyncHints::Map &hints) const
{
    Abilities gitHubs = GitHubService::abilities(hints);
    gitHubs.isSample = true;
    gitHubs.pages = {};
    return gitHubs;
}

} // namespace runboard
