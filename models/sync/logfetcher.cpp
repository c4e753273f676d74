#include "models/sync/logfetcher.h"

#include "models/domain/base/text.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/store/excerpts.h"
#include "models/store/runreader.h"
#include "models/sync/failuredetails.h"
#include <map>
#include <ranges>
#include <set>

namespace runboard {

namespace {

/// A service may not have the log of a job that has only just ended.
constexpr Seconds logAppearsWithin = 10min;
constexpr size_t mostLogsAtATime = 32;

/// A batch of logs waits in memory for those that they are compared with.
constexpr qsizetype mostBytesCompared = qsizetype(32) << 20;

using WantedLog = std::pair<const Run *, const Job *>;

struct ReadLog
{
    Abridgement kept;
    /// Only while there is a doubt.
    QByteArray whole;
};

/// `runs` gets what the result points to.
std::optional<std::vector<WantedLog>> storedJobs(SyncPass &pass, std::span<const Link> links, std::vector<Run> &runs)
{
    std::set<RunId> ids;
    std::ranges::transform(links, std::inserter(ids, ids.end()), &Link::run);
    RunReader reader(pass.database, pass.project);
    Result<std::vector<Run>> found = reader.runsWith(std::vector(ids.begin(), ids.end()));
    // Some services find a log by its job's address.
    if (!pass.check(found) || !pass.check(reader.loadJobs(*found, RunReader::Depth::Everything)))
        return std::nullopt;
    runs = std::move(*found);
    std::vector<WantedLog> wanted;
    for (const Run &run : runs) {
        for (const Job &job : run.jobs) {
            if (std::ranges::count(links, Link{run.id, job.id}) > 0)
                wanted.emplace_back(&run, &job);
        }
    }
    return wanted;
}

/// Abridges the logs in doubt again, beside a passing one. The jobs of a workflow that have one error share it, so a
/// matrix costs one request. Without it, the first reading stands.
void compareWithPasses(SyncPass &pass, std::span<const WantedLog> jobs, std::span<Result<ReadLog>> logs,
                       const Call &call)
{
    std::map<std::pair<QString, QString>, std::vector<size_t>> alike;
    for (size_t index = 0; index < jobs.size(); ++index) {
        if (logs[index] && !logs[index]->whole.isEmpty())
            alike[{jobs[index].first->workflowId, *logs[index]->kept.doubt}].push_back(index);
    }
    if (alike.empty() || pass.isFrugal() || pass.isHalted())
        return;
    std::vector<Link> firsts;
    for (const std::vector<size_t> &group : std::views::values(alike))
        firsts.push_back({jobs[group.front()].first->id, jobs[group.front()].second->id});
    const auto passes = pass.advisor.recentPasses(pass.project.id, firsts, call.stop);
    if (!pass.check(passes))
        return;

    std::vector<Link> links;
    std::map<std::pair<RunId, JobId>, std::vector<size_t>> comparedWith;
    for (auto passing = passes->begin(); const std::vector<size_t> &group : std::views::values(alike)) {
        if (const std::optional<Link> &link = *passing++) {
            links.push_back(*link);
            std::ranges::copy(group, std::back_inserter(comparedWith[{link->run, *link->job}]));
        }
    }
    std::vector<Run> runs;
    inParallel(storedJobs(pass, links, runs).value_or(std::vector<WantedLog>()), [&](const WantedLog &passing) {
        return failuredetails::printsOfLog(pass, *passing.first, *passing.second, call).map([&](LinePrints found) {
            const auto prints = std::make_shared<const LinePrints>(std::move(found));
            for (const size_t index : comparedWith.at({passing.first->id, passing.second->id})) {
                Log log(std::exchange(logs[index]->whole, {}));
                log.compareWith(prints);
                logs[index]->kept = pass.advisor.abridge(log, *jobs[index].second);
            }
        });
    });
}

std::optional<StoredLog::State> stateAfter(const Error &error, const Job &job, Time now)
{
    if (error.kind == Error::Kind::Forbidden)
        return StoredLog::State::Refused;
    if (error.kind == Error::Kind::NotFound && job.completed < now - logAppearsWithin)
        return StoredLog::State::Expired;
    return std::nullopt;
}

} // namespace

bool readLogs(SyncPass &pass, std::span<const Link> links, const Call &call)
{
    std::vector<Run> runs;
    const std::optional<std::vector<WantedLog>> wanted = storedJobs(pass, links, runs);
    if (!wanted)
        return false;
    auto texts = inParallel(*wanted, [&](const WantedLog &each) {
        return failuredetails::logBytes(pass, *each.first, *each.second, call).map([&](const QByteArray &bytes) {
            ReadLog log{pass.advisor.abridge(Log(bytes), *each.second)};
            if (log.kept.doubt && bytes.size() <= mostBytesCompared)
                log.whole = bytes;
            return log;
        });
    });
    compareWithPasses(pass, *wanted, texts, call);

    std::vector<store::Excerpt> excerpts;
    for (auto text = texts.begin(); const auto &[run, job] : *wanted) {
        const Result<ReadLog> &found = *text++;
        if (const auto state = found ? StoredLog::State::Read : stateAfter(found.error(), *job, pass.now)) {
            excerpts.push_back({{run->id, job->id}, job->started, *state, found ? found->kept.excerpt : QByteArray()});
            continue;
        }
        pass.round.failedLogs.push_back({run->id, job->id});
        if (!found.error().isFinal())
            pass.note(found.error(), Tr::tr("a log"));
    }
    pass.round.logsRead += std::ssize(excerpts);
    const auto isMissing = [](const Result<ReadLog> &text) { return !text && text.error().isFinal(); };
    return pass.checkSaved(store::saveExcerpts(pass.database, pass.project.id, excerpts))
        && (!excerpts.empty() || std::ranges::any_of(texts, isMissing));
}

bool readFailedLogs(SyncPass &pass, Time since, size_t most, const Call &call)
{
    SyncRound &round = pass.round;
    const QString circumstances = pass.downloadCircumstances();
    if (!pass.mayDownload() || pass.isHalted() || round.hasGivenUpOnLogs
        || circumstances == pass.project.marks.logsSettledFor)
        return false;
    Result<UnreadLogs> unread =
        pass.advisor.unreadLogs(pass.project.id, since, most + round.failedLogs.size(), call.stop);
    if (!pass.check(unread))
        return false;
    if (unread->count == 0 && since == Time::min())
        pass.project.marks.logsSettledFor = circumstances;
    const bool hasMore = unread->count > std::ssize(unread->next);
    const qint64 total = round.logsRead + unread->count;
    std::erase_if(unread->next, [&](const Link &link) { return std::ranges::count(round.failedLogs, link) > 0; });

    // The batches grow, so that a host that serves no log costs few requests in each round.
    int failuresInARow = 0;
    std::span<const Link> rest = unread->next;
    for (size_t size = round.logsRead > 0 ? mostLogsAtATime : 2; !rest.empty() && !pass.isHalted();
         size = std::min(4 * size, mostLogsAtATime)) {
        pass.report(SyncProgress::Stage::Logs, round.logsRead, total);
        const std::span batch = rest.first(std::min(size, rest.size()));
        rest = rest.subspan(batch.size());
        failuresInARow = readLogs(pass, batch, call) ? 0 : failuresInARow + 1;
        round.hasGivenUpOnLogs = failuresInARow == 2;
        if (round.hasGivenUpOnLogs)
            return false;
    }
    return hasMore && !unread->next.empty();
}

} // namespace runboard
