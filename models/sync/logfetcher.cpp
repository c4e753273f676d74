#include "models/sync/logfetcher.h"

#include "models/domain/base/text.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/store/excerpts.h"
#include "models/store/runreader.h"
#include "models/sync/failuredetails.h"

namespace runboard {

namespace {

/// A service may not have the log of a job that has only just ended.
constexpr Seconds logAppearsWithin = 10min;
constexpr size_t mostLogsAtATime = 32;

using WantedLog = std::pair<const Run *, const Job *>;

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
    std::set<RunId> ids;
    std::ranges::transform(links, std::inserter(ids, ids.end()), &Link::run);
    RunReader reader(pass.database, pass.project);
    Result<std::vector<Run>> runs = reader.runsWith(std::vector(ids.begin(), ids.end()));
    // Some services find a log by its job's address.
    if (!pass.check(runs) || !pass.check(reader.loadJobs(*runs, RunReader::Depth::Everything)))
        return false;
    std::vector<WantedLog> wanted;
    for (const Run &run : *runs) {
        for (const Job &job : run.jobs) {
            if (std::ranges::count(links, Link{run.id, job.id}) > 0)
                wanted.emplace_back(&run, &job);
        }
    }

    const auto texts = inParallel(wanted, [&](const WantedLog &each) {
        return failuredetails::logBytes(pass, *each.first, *each.second, call).map([&](const QByteArray &bytes) {
            return pass.advisor.excerptOf(Log(bytes), *each.second);
        });
    });
    std::vector<store::Excerpt> excerpts;
    for (auto text = texts.begin(); const auto &[run, job] : wanted) {
        const Result<QByteArray> &found = *text++;
        if (const auto state = found ? StoredLog::State::Read : stateAfter(found.error(), *job, pass.now)) {
            excerpts.push_back({{run->id, job->id}, job->started, *state, found.value_or(QByteArray())});
            continue;
        }
        pass.round.failedLogs.push_back({run->id, job->id});
        if (!found.error().isFinal())
            pass.note(found.error(), Tr::tr("a log"));
    }
    pass.round.logsRead += std::ssize(excerpts);
    const auto isMissing = [](const Result<QByteArray> &text) { return !text && text.error().isFinal(); };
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
