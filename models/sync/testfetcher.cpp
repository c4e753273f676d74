#include "models/sync/testfetcher.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/formats/tests/testfiles.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/providers/common/codehost.h"
#include "models/store/runreader.h"
#include "models/store/testresults.h"
#include "models/sync/testsources.h"

namespace runboard {

namespace {

constexpr qint64 maxTestArtifactBytes = qint64(50) << 20;
constexpr size_t mostArtifactsOfARun = 300;
constexpr size_t mostArtifactsAtATime = 32;
constexpr size_t mostRunsScannedAtATime = 16;
/// Runs are put in order within so many of the newest that are due.
constexpr size_t mostRunsOrdered = 2000;
constexpr int mostArtifactPages = 20;

class TestFetcher
{
public:
    /// With `wasAskedFor`, nothing is left out for being barren.
    TestFetcher(SyncPass &pass, const Call &call, bool wasAskedFor)
        : m_pass(pass)
        , m_call(call)
        , m_wasAskedFor(wasAskedFor)
        , m_sources(pass.project.marks, pass.now)
    {
    }

    /// Absent unless the listing of all artifacts covers it.
    std::optional<std::vector<Artifact>> listedFor(const Run &run) const
    {
        const std::optional<ArtifactListing> &listing = m_pass.round.artifacts;
        if (!listing || run.created < listing->covers.from || run.updated > listing->covers.to)
            return std::nullopt;
        const auto found = listing->byRun.find(run.id);
        return found == listing->byRun.end() ? std::vector<Artifact>() : TestSources::candidates(found->second);
    }

    /// Absent if that takes a request.
    std::optional<TestScan> scanWithoutAsking(const Run &run) const
    {
        if (m_pass.project.preferences.downloads == Downloads::Watched && !isWatched(run, m_pass.project))
            return TestScan::Unwatched;
        const std::optional<std::vector<Artifact>> listed = listedFor(run);
        if (listed ? listed->empty() : run.status.outcome == Outcome::Skipped)
            return TestScan::Done;
        return !listed && m_sources.isBarren(run) ? std::optional(TestScan::Partial) : std::nullopt;
    }

    /// Sets their `testScan`, which stays due after an error that may pass.
    void scan(std::span<Run> runs)
    {
        auto looks = inParallel(runs, [this](const Run &run) { return lookAt(run); });
        std::vector<Download> downloads;
        std::vector<store::RunReports> ofService;
        for (auto look = looks.begin(); Run & run : runs) {
            Result<Look> &found = *look++;
            run.testScan = TestScan::Done;
            if (!found)
                noteFailure(run, found.error());
            else if (!found->reports.empty())
                ofService.emplace_back(run.id, std::move(found->reports));
            else
                addDownloads(run, std::move(found->artifacts), downloads);
        }
        bool isSaved = save(ofService);
        // The batches grow, so that a barren name is learnt after few downloads.
        for (std::span<const Download> rest = downloads; isSaved && !rest.empty();
             m_batchSize = std::min(2 * m_batchSize, mostArtifactsAtATime)) {
            const std::span batch = rest.first(std::min(m_batchSize, rest.size()));
            rest = rest.subspan(batch.size());
            isSaved = download(batch);
        }
        for (Run &run : runs) {
            if (!isSaved)
                run.testScan = TestScan::Due;
            if (run.testScan == TestScan::Done)
                m_sources.note(run, m_fruitful.contains(run.id));
        }
    }

    const std::optional<Error> &firstError() const { return m_firstError; }

private:
    struct Look
    {
        /// The service's own.
        std::vector<TestReport> reports;
        std::vector<Artifact> artifacts;
    };

    struct Download
    {
        Run *run = nullptr;
        Artifact artifact;
        /// Why it is not fetched, if it is not.
        QString obstacle;
    };

    Result<Look> lookAt(const Run &run) const
    {
        if (std::optional<std::vector<Artifact>> listed = listedFor(run))
            return Look{{}, std::move(*listed)};
        return m_pass.provider.testReports(run, m_call)
            .and_then([&](std::optional<std::vector<TestReport>> own) -> Result<Look> {
                if (!own || own->empty())
                    return m_pass.provider.artifacts(run, m_call).map([](std::vector<Artifact> all) {
                        return Look{{}, TestSources::candidates(std::move(all))};
                    });
                for (TestReport &report : *own)
                    report.origin.attempt = run.attempt;
                return Look{std::move(*own)};
            });
    }

    void addDownloads(Run &run, std::vector<Artifact> artifacts, std::vector<Download> &downloads)
    {
        const QStringList read =
            store::readArtifacts(m_pass.database, m_pass.project.id, run.id).value_or(QStringList());
        const auto first = std::ssize(downloads);
        for (size_t place = 0; Artifact & artifact : artifacts) {
            QString obstacle;
            if (place++ >= mostArtifactsOfARun)
                obstacle = Tr::tr("only %1 artifacts of a run are read").arg(mostArtifactsOfARun);
            else if (artifact.expired)
                obstacle = Tr::tr("it had expired");
            else if (artifact.bytes > maxTestArtifactBytes)
                obstacle = Tr::tr("it is past the limit of %1 MB").arg(maxTestArtifactBytes >> 20);
            if (!read.contains(artifact.id))
                downloads.push_back({&run, std::move(artifact), obstacle});
        }
        // Ids rise, so this puts a retry's report after the first.
        std::ranges::sort(downloads.begin() + first, downloads.end(), naturalLess,
                          [](const Download &each) { return each.artifact.id; });
    }

    /// Returns whether to go on.
    bool download(std::span<const Download> batch)
    {
        std::vector<Download> wanted;
        for (const Download &each : batch) {
            if (m_wasAskedFor || !m_sources.isBarren(each.artifact))
                wanted.push_back(each);
            else if (each.run->testScan == TestScan::Done)
                each.run->testScan = TestScan::Partial;
        }
        auto results = inParallel(wanted, [this](const Download &each) { return reportsOf(each); });
        std::vector<store::RunReports> read;
        for (auto result = results.begin(); const auto &[run, artifact, obstacle] : wanted) {
            Result<std::vector<TestReport>> &reports = *result++;
            if (!reports) {
                noteFailure(*run, reports.error());
                continue;
            }
            if (obstacle.isEmpty())
                m_sources.note(artifact, !reports->empty());
            if (reports->empty())
                reports->push_back({originOf(artifact)});
            read.emplace_back(run->id, std::move(*reports));
        }
        return save(read) && !m_pass.isHalted()
            && (wanted.size() < 2 || !read.empty() || wanted.front().run->testScan == TestScan::Refused);
    }

    static ReportOrigin originOf(const Artifact &artifact)
    {
        return {.artifactId = artifact.id, .name = artifact.name, .created = artifact.created, .job = artifact.job};
    }

    Result<std::vector<TestReport>> reportsOf(const Download &download) const
    {
        const ReportOrigin origin = originOf(download.artifact);
        if (!download.obstacle.isEmpty())
            return std::vector{TestReport{origin, {}, download.obstacle}};
        const Result<QByteArray> bytes = m_pass.provider.download(download.artifact, maxTestArtifactBytes, m_call);
        if (bytes)
            return testReportsIn(*bytes, origin);
        if (bytes.error().kind == Error::Kind::NotFound || bytes.error().kind == Error::Kind::BadInput)
            return std::vector{TestReport{origin, {}, bytes.error().message}};
        return failure(bytes.error());
    }

    bool save(std::span<const store::RunReports> runs)
    {
        for (const auto &[run, reports] : runs) {
            if (!reports.front().tests.empty())
                m_fruitful.insert(run);
        }
        return runs.empty() || m_pass.checkSaved(store::saveTestReports(m_pass.database, m_pass.project.id, runs));
    }

    void noteFailure(Run &run, const Error &error)
    {
        if (error.kind == Error::Kind::NotFound)
            return;
        m_firstError = m_firstError.value_or(error);
        if (error.kind == Error::Kind::Forbidden && run.testScan != TestScan::Due) {
            run.testScan = TestScan::Refused;
        } else if (error.kind != Error::Kind::Forbidden) {
            run.testScan = TestScan::Due;
            m_pass.note(error, Tr::tr("test reports"));
        }
    }

    SyncPass &m_pass;
    const Call &m_call;
    bool m_wasAskedFor;
    TestSources m_sources;
    size_t m_batchSize = 4;
    std::set<RunId> m_fruitful;
    std::optional<Error> m_firstError;
};

/// Returns whether the runs can be scanned now.
bool listArtifacts(SyncPass &pass, std::span<const Run> due, const Call &call)
{
    if (!pass.project.abilities.listsAllArtifacts || pass.round.artifacts)
        return true;
    const Time since = std::ranges::min(due, {}, &Run::created).created;
    Result<RecentArtifacts> recent =
        pass.provider.codeHost()->artifactsSince(since, std::min(int(due.size()), mostArtifactPages), call);
    if (!recent && !recent.error().isFinal())
        return pass.check(recent, Tr::tr("test reports"));
    ArtifactListing &listing = pass.round.artifacts.emplace(ArtifactListing{.covers = {Time::max(), pass.now}});
    if (!recent)
        return true;
    listing.covers.from = recent->isCut ? recent->artifacts.back().created + 1s : since;
    for (RunArtifact &each : recent->artifacts)
        listing.byRun[each.run].push_back(std::move(each.artifact));
    return true;
}

/// Returns how many are no longer due.
size_t saveScans(SyncPass &pass, std::span<const Run> runs)
{
    std::vector<Run> settled;
    for (const Run &run : runs) {
        if (run.testScan == TestScan::Due)
            pass.round.failedScans.insert(run.id);
        else
            settled.push_back(run);
    }
    pass.round.runsScanned += std::ssize(settled);
    return settled.empty() || pass.check(store::saveTestScans(pass.database, pass.project.id, settled)) ? settled.size()
                                                                                                        : 0;
}

} // namespace

bool readTestReports(SyncPass &pass, size_t most, const Call &call)
{
    SyncRound &round = pass.round;
    const QString circumstances = pass.downloadCircumstances();
    if (!pass.mayDownload() || pass.isFrugal() || pass.isHalted() || round.hasGivenUpOnTests
        || circumstances == pass.project.marks.testsSettledFor)
        return false;
    Result<std::vector<Run>> due =
        store::unscannedRuns(pass.database, pass.project, {Time::min(), Time::max()}, mostRunsOrdered)
            .and_then(
                [&](const std::vector<RunId> &ids) { return RunReader(pass.database, pass.project).runsWith(ids); });
    if (!pass.check(due))
        return false;
    if (due->empty())
        pass.project.marks.testsSettledFor = circumstances;
    const bool hasOlder = due->size() == mostRunsOrdered;
    std::erase_if(*due, [&](const Run &run) { return round.failedScans.contains(run.id); });
    if (due->empty() || !listArtifacts(pass, *due, call))
        return false;
    std::ranges::stable_sort(*due, {}, [&](const Run &run) {
        return std::pair(!isFailure(run.status.outcome) && run.attempt == 1, !isWatched(run, pass.project));
    });

    TestFetcher fetcher(pass, call, false);
    const qint64 total = round.runsScanned + std::ssize(*due);
    std::span<Run> rest = *due;
    for (size_t asked = 0, size = 2, failuresInARow = 0; !pass.isHalted();
         size = std::min(2 * size, mostRunsScannedAtATime)) {
        for (Run &run : rest)
            run.testScan = fetcher.scanWithoutAsking(run).value_or(TestScan::Due);
        const size_t left =
            std::ranges::stable_partition(rest, [](const Run &run) { return run.testScan != TestScan::Due; }).size();
        saveScans(pass, rest.first(rest.size() - left));
        rest = rest.last(left);
        if (rest.empty() || asked >= most)
            break;

        pass.report(SyncProgress::Stage::Tests, round.runsScanned, total);
        const std::span batch = rest.first(std::min(size, rest.size()));
        rest = rest.subspan(batch.size());
        asked += batch.size();
        fetcher.scan(batch);
        failuresInARow = saveScans(pass, batch) > 0 ? 0 : failuresInARow + 1;
        round.hasGivenUpOnTests = failuresInARow == 2;
        if (round.hasGivenUpOnTests)
            return false;
    }
    return hasOlder || !rest.empty();
}

Done readTestReportsOf(SyncPass &pass, const RunId &run, const Call &call)
{
    return RunReader(pass.database, pass.project).runsWith({&run, 1}).and_then([&](std::vector<Run> runs) -> Done {
        TestFetcher fetcher(pass, call, true);
        fetcher.scan(runs);
        // One that is under way may still upload more.
        std::erase_if(runs, std::mem_fn(&Run::live));
        saveScans(pass, runs);
        if (const std::optional<Error> &error = fetcher.firstError(); error || !pass.problems.empty())
            return failure(error ? *error : pass.problems.front());
        return {};
    });
}

} // namespace runboard
