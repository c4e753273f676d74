#include "models/monitor/notifier.h"

#include "models/domain/base/text.h"
#include "models/monitor/newsfinder.h"
#include "models/monitor/noticequeue.h"
#include "models/topics/summaries/noticetext.h"

namespace runboard {
namespace {

constexpr size_t mostNoticesAtOnce = 3;

} // namespace

Notifier::Notifier(Monitor &monitor, Settings &settings, NoticeChannel channel)
    : m_monitor(monitor)
    , m_settings(settings)
    , m_channel(channel)
    , m_poster(monitor, settings)
{
    m_patience.setSingleShot(true);
    m_patience.setInterval(1min);
    connect(&m_patience, &QTimer::timeout, this, &Notifier::deliver);
    connect(&monitor.poller(), &Poller::synced, this, &Notifier::onSynced);
    connect(&monitor.poller(), &Poller::resumed, this, [this] { m_catchingUp = true; });
}

void Notifier::onSynced(ProjectId id, const SyncReport &report)
{
    const ProjectState *state = m_monitor.project(id);
    if (!state)
        return;
    // Right after waking the network is often not back yet, and the news comes with a later sync.
    if (std::ranges::count(report.problems, Error::Kind::Offline, &Error::kind) > 0) {
        m_catchingUp = true;
        return;
    }
    ++m_looksUnderway;
    whenReady(m_monitor.queries().ask(takeNotices, id, m_monitor.now(), tokenNotice(state->project, report), m_channel),
              this, [this, id](const Result<std::vector<Notice>> &notices) {
                  if (notices)
                      m_waiting[id] = *notices;
                  if (--m_looksUnderway == 0 && (!m_catchingUp || !m_monitor.poller().isPolling()))
                      deliver();
                  else if (!m_patience.isActive())
                      m_patience.start();
              });
}

std::optional<Notice> Notifier::tokenNotice(const Project &project, const SyncReport &report)
{
    const QString host = hostAndPort(project.server);
    QStringList hosts = m_settings.rejectingHosts();
    const auto refusal = std::ranges::find(report.problems, Error::Kind::Unauthorized, &Error::kind);
    if (report.problems.empty() && !report.anonymous && hosts.removeAll(host) > 0)
        m_settings.setRejectingHosts(hosts);
    if (refusal == report.problems.end() || report.anonymous || hosts.contains(host)
        || project.preferences.silenced.contains(noticeKindKey(Notice::Kind::Token)))
        return std::nullopt;
    m_settings.setRejectingHosts(hosts << host);
    return Notice{.kind = Notice::Kind::Token,
                  .project = project.id,
                  .time = m_monitor.now(),
                  .title = Tr::tr("The token for %1 has stopped working").arg(host),
                  .body = printable(dotted({project.name, refusal->message})),
                  .outcome = Outcome::Failed,
                  .projectName = project.name};
}

void Notifier::deliver()
{
    m_patience.stop();
    m_poster.post();
    std::vector<Notice> notices;
    for (const auto &[id, waiting] : m_waiting)
        std::ranges::copy_if(waiting, std::back_inserter(notices),
                             [this](const Notice &notice) { return notice.serial > m_passedOn[notice.project]; });
    if (!notices.empty() && m_settings.isSilentAt(m_monitor.now())) {
        m_catchingUp = true;
        return m_patience.start();
    }
    m_waiting.clear();
    const bool isDigest = notices.size() > (std::exchange(m_catchingUp, false) ? 1 : mostNoticesAtOnce)
        && m_channel == NoticeChannel::Desktop;
    if (isDigest)
        emit noticed(digestOf(notices));
    for (const Notice &notice : notices) {
        m_passedOn[notice.project] = notice.serial;
        if (!isDigest)
            emit noticed(notice);
    }
    if (notices.empty())
        return;
    const auto mark = [notices, channel = m_channel](Index &index) {
        return noticequeue::markDelivered(index, channel, notices);
    };
    whenReady(m_monitor.queries().ask(mark), this, [](const Done &) {});
}

} // namespace runboard
