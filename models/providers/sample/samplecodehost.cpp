#include "models/providers/sample/samplecodehost.h"

#include "models/domain/base/text.h"
#include "models/formats/unifieddiff.h"

namespace runboard {
namespace {

constexpr qint64 openSamplePulls = 6;
constexpr int firstAddedLine = 42;
/// The run of main at which the denoiser lost its tests.
constexpr qint64 runThatLostTests = 280;

constexpr auto sampleHunk = uR"(@@ -40,5 +40,14 @@ namespace lumen {
 Colour Sampler::sample(Point at) const
 {
-    return m_texture.texel(wrapped(at));
+    if (m_texture.isEmpty())
+        return Colour::missing();
+
+    const Point point = wrapped(at);
+    if (m_filter == Filter::Nearest)
+        return m_texture.texel(point);
+
+    const auto corners = m_texture.around(point);
+    const Weights weights = fractionOf(point);
+    return bilinear(corners, weights);
 }
 
)";
constexpr int linesThatTheHunkAdds = 9;

struct SampleSource
{
    const char *path;
    int lines;
    /// Of each hundred, at the start of the history.
    int covered;
};

constexpr std::array sampleSources{
    SampleSource{"src/bvh/builder.cpp", 420, 86},       SampleSource{"src/bvh/traversal.cpp", 260, 90},
    SampleSource{"src/denoise/filter.cpp", 310, 80},    SampleSource{"src/image/load.cpp", 180, 64},
    SampleSource{"src/image/tonemap.cpp", 140, 88},     SampleSource{"src/texture/sampler.cpp", 200, 78},
    SampleSource{"src/texture/streaming.cpp", 290, 70}, SampleSource{"src/vulkan/pipeline.cpp", 380, 72},
};

/// The lines of the hunk, of which a pull request's tests reach more or fewer.
QByteArray addedLines(qint64 pull)
{
    QByteArray records;
    for (const int offset : {0, 1, 3, 4, 5, 7, 8, 9}) {
        const bool runs = pull % 3 == 0 || (offset != 1 && (pull % 3 == 1 || offset < 7));
        records += "DA:" + QByteArray::number(firstAddedLine + offset) + (runs ? ",4\n" : ",0\n");
    }
    return pull % 3 == 0 ? records : records + "BRDA:42,0,0,4\nBRDA:42,0,1,0\n";
}

} // namespace

SampleCodeHost::SampleCodeHost(const SampleHistory &history)
{
    for (const Run &run : history.runs) {
        if (run.workflowId == history.workflows.front().id)
            m_runs.push_back(&run);
    }
}

const Run *SampleCodeHost::baseOf(const Run &run) const
{
    const auto base = std::ranges::find_if(m_runs, [&](const Run *each) {
        return !each->pullRequest && each->created < run.created && each->status.raw == u"success";
    });
    return base == m_runs.end() ? m_runs.back() : *base;
}

Result<std::vector<PullRequest>> SampleCodeHost::pullRequests(Time, bool, const Call &)
{
    const std::array<QStringList, 4> labels{{{u"performance"_s}, {}, {u"bug"_s, u"vulkan"_s}, {u"tests"_s}}};
    std::vector<PullRequest> pulls;
    for (const Run *run : m_runs) {
        if (!run->pullRequest)
            continue;
        if (pulls.empty() || pulls.back().number != run->pullRequest) {
            const bool isOpen = std::ssize(pulls) < openSamplePulls;
            pulls.push_back({.number = *run->pullRequest,
                             .title = run->title,
                             .author = run->actor,
                             .labels = labels.at(size_t(*run->pullRequest) % labels.size()),
                             .state = isOpen                     ? PullRequest::State::Open
                                 : run->status.raw == u"success" ? PullRequest::State::Merged
                                                                 : PullRequest::State::Closed,
                             .draft = pulls.empty(),
                             .branch = run->branch,
                             .head = run->commit,
                             .baseBranch = u"main"_s,
                             .baseCommit = baseOf(*run)->commit,
                             .updated = isOpen ? run->created : run->created + 1h,
                             .closed = isOpen ? std::nullopt : std::optional(run->created + 1h)});
        }
        pulls.back().created = run->created;
    }
    return pulls;
}

std::vector<Result<Inspection>> SampleCodeHost::inspect(std::span<const PullRequest> pulls, size_t, const Call &)
{
    using enum Inspection::Review;
    std::vector<Result<Inspection>> found;
    for (const PullRequest &pull : pulls)
        found.emplace_back(
            Inspection{.review = pull.isOpen()
                           ? std::array{Approved, Required, Approved, ChangesRequested}.at(size_t(pull.number % 4))
                           : Approved,
                       .conflicts = pull.number % 6 == 0});
    return found;
}

Result<BranchChecks> SampleCodeHost::outsideChecks(const QString &, bool, const Call &)
{
    return BranchChecks();
}

Result<std::map<qint64, QString>> SampleCodeHost::recentCoverageComments(const Call &)
{
    return {};
}

Result<Diff> SampleCodeHost::diff(const QString &base, const QString &head, const Call &)
{
    Diff diff{.mergeBase = base};
    const auto run = std::ranges::find(m_runs, head, &Run::commit);
    if (run != m_runs.end() && (*run)->pullRequest)
        diff.files = {
            {u"src/texture/sampler.cpp"_s, u"src/texture/sampler.cpp"_s, *parseHunks(QString::fromUtf16(sampleHunk))}};
    return diff;
}

Result<std::vector<Deployment>> SampleCodeHost::deployments(const Call &)
{
    std::vector<Deployment> deployments;
    for (const Run *run : m_runs) {
        const bool deploys = run->pullRequest ? run->number % 5 == 0 : run->number % 7 == 0;
        if (deploys && isDecided(run->status.outcome) && (run->pullRequest || run->status.outcome == Outcome::Passed))
            deployments.push_back({run->id.value, run->pullRequest ? u"preview"_s : u"nightly-builds"_s, run->commit,
                                   run->branch, u"sample-bot"_s, run->updated, run->updated, run->status});
    }
    return deployments;
}

std::vector<Result<Deployment>> SampleCodeHost::withStates(std::span<const Deployment> deployments, size_t,
                                                           const Call &)
{
    return {deployments.begin(), deployments.end()};
}

Result<RecentArtifacts> SampleCodeHost::artifactsSince(Time, int, const Call &)
{
    RecentArtifacts recent;
    for (const Run *run : m_runs) {
        for (const Artifact &artifact : *run->artifacts)
            recent.artifacts.push_back({artifact, run->id, run->created});
    }
    return recent;
}

std::optional<QByteArray> SampleCodeHost::coverageReport(const Artifact &artifact) const
{
    const auto found = std::ranges::find(m_runs, RunId{artifact.id.section(u'-', 0, 0)}, &Run::id);
    if (found == m_runs.end() || !artifact.name.startsWith(u"coverage"))
        return std::nullopt;
    const Run &run = **found;
    const qint64 age = (run.pullRequest ? *baseOf(run) : run).number;
    const bool hasVulkan = artifact.name.endsWith(u"vulkan");

    QByteArray report;
    for (const SampleSource &source : sampleSources) {
        const QByteArrayView path(source.path);
        const bool isPatched = run.pullRequest && path.endsWith("sampler.cpp");
        qint64 covered = source.covered + (age + source.lines) / 45 - 4;
        if (path.contains("denoise") && age >= runThatLostTests)
            covered -= 14;
        if (path.contains("streaming") && run.pullRequest)
            covered += *run.pullRequest % 3 - 1;
        report += "SF:" + path.toByteArray() + '\n';
        for (int line = 1; line <= source.lines; ++line) {
            const bool runs = line * 37 % 100 < covered && (hasVulkan || !path.contains("vulkan"));
            const int number = isPatched && line > firstAddedLine ? line + linesThatTheHunkAdds : line;
            report += isPatched && line == firstAddedLine
                ? addedLines(*run.pullRequest)
                : "DA:" + QByteArray::number(number) + (runs ? ",2\n" : ",0\n");
        }
        report += "end_of_record\n";
    }
    return report;
}

} // namespace runboard
