#include "models/monitor/noticequeue.h"

#include "models/domain/base/text.h"

namespace runboard::noticequeue {

namespace {

constexpr size_t noticesKept = 200;
/// While the webhook has not taken them.
constexpr size_t mostNoticesKept = 5000;

qint64 lastSerial(const NoticeLedger &ledger)
{
    return ledger.history.empty() ? 0 : std::ranges::max(ledger.history, {}, &Notice::serial).serial;
}

/// Gathers what `pick(project, ledger)` gives for each project.
template <typename Pick>
Result<std::vector<Notice>> fromAllLedgers(Index &index, const Pick &pick)
{
    return index.projects().and_then([&](const std::vector<Project> &projects) -> Result<std::vector<Notice>> {
        std::vector<Notice> notices;
        for (const Project &project : projects) {
            const auto gather = [&](NoticeLedger &ledger) {
                std::ranges::copy(pick(project, ledger), std::back_inserter(notices));
            };
            if (const Done read = index.editNoticeLedger(project.id, gather); !read)
                return failure(read.error());
        }
        return notices;
    });
}

} // namespace

void open(NoticeLedger &ledger, NoticeChannel channel)
{
    ledger.delivered.try_emplace(channel, lastSerial(ledger));
}

void add(NoticeLedger &ledger, std::vector<Notice> notices)
{
    for (qint64 serial = lastSerial(ledger); Notice & notice : notices)
        notice.serial = ++serial;
    ledger.history.insert(ledger.history.begin(), notices.begin(), notices.end());
    const auto posted = ledger.delivered.find(NoticeChannel::Webhook);
    while (ledger.history.size() > (posted != ledger.delivered.end() && !ledger.history.empty()
                                            && ledger.history.back().serial > posted->second
                                        ? mostNoticesKept
                                        : noticesKept))
        ledger.history.pop_back();
}

std::vector<Notice> waitingIn(const NoticeLedger &ledger, const Project &project, NoticeChannel channel)
{
    std::vector<Notice> notices;
    for (const Notice &notice : ledger.history) {
        if (notice.serial > ledger.delivered.at(channel))
            notices.emplace_back(notice).projectName = printable(project.name);
    }
    std::ranges::sort(notices, {}, &Notice::serial);
    return notices;
}

Result<std::vector<Notice>> waiting(Index &index, NoticeChannel channel)
{
    return fromAllLedgers(index, [channel](const Project &project, NoticeLedger &ledger) {
        open(ledger, channel);
        return waitingIn(ledger, project, channel);
    });
}

Done markDelivered(Index &index, NoticeChannel channel, std::span<const Notice> notices)
{
    std::map<ProjectId, qint64> last;
    for (const Notice &notice : notices)
        last[notice.project] = std::max(last[notice.project], notice.serial);
    Done done;
    for (auto each = last.begin(); done && each != last.end(); ++each)
        done = index.editNoticeLedger(each->first, [&](NoticeLedger &ledger) {
            ledger.delivered[channel] = std::max(ledger.delivered[channel], each->second);
        });
    return done;
}

Result<std::vector<Notice>> history(Index &index)
{
    Result<std::vector<Notice>> notices =
        fromAllLedgers(index, [](const Project &, const NoticeLedger &ledger) { return ledger.history; });
    if (notices)
        std::ranges::stable_sort(*notices, std::greater(), &Notice::time);
    return notices;
}

} // namespace runboard::noticequeue
