#include "models/monitor/webhookposter.h"

#include "models/monitor/noticequeue.h"
#include "models/monitor/webhook.h"

#include "models/store/processlock.h"
#include <QtConcurrentRun>

namespace runboard {

namespace {

constexpr Seconds firstWebhookBackOff = 2s;
constexpr Seconds longestWebhookBackOff = 10min;
/// Another process may have found notices, or quiet hours may have ended.
constexpr Seconds lookForPostsEvery = 1min;

Done postWaiting(const Webhook &webhook, Index &index, bool isSilent, const std::stop_token &stop)
{
    return noticequeue::waiting(index, NoticeChannel::Webhook).and_then([&](const std::vector<Notice> &notices) {
        std::vector<ChatLine> lines;
        std::ranges::transform(isSilent ? std::span<const Notice>() : notices, std::back_inserter(lines), chatLineOf);
        return webhook.post(lines, stop, [&](size_t first, size_t count) {
            return noticequeue::markDelivered(index, NoticeChannel::Webhook, std::span(notices).subspan(first, count));
        });
    });
}

} // namespace

WebhookPoster::WebhookPoster(Monitor &monitor, Settings &settings)
    : m_monitor(monitor)
    , m_settings(settings)
{
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &WebhookPoster::post);
    post();
}

WebhookPoster::~WebhookPoster()
{
    m_closing.request_stop();
}

void WebhookPoster::post()
{
    m_isAskedAgain = m_isPosting;
    if (m_isPosting || (m_backOff > 0s && m_next.isActive()))
        return;
    m_isPosting = true;
    m_monitor.tokens().findWebhook(this, [this](const Token &address) {
        m_isPosting = address.isPresent();
        if (m_isPosting)
            start(address.secret);
    });
}

bool WebhookPoster::isDigestDue()
{
    const Time now = m_monitor.now();
    // A clock that was ahead would hold back every digest until its time.
    if (!m_settings.digestPostedAt() || m_settings.digestPostedAt() > now + 1h)
        m_settings.setDigestPostedAt(now);
    const QDate today = toLocal(now - 9h).date();
    const Time monday = toTime(QDateTime(today.addDays(1 - today.dayOfWeek()), QTime(9, 0)));
    // It waits for a sync, so that it is not about old news.
    const auto isFresh = [monday](const ProjectState &state) { return state.project.marks.syncedAt >= monday; };
    return m_settings.postsWeeklyDigest() && m_settings.digestPostedAt() < monday && !m_monitor.poller().isPolling()
        && std::ranges::any_of(m_monitor.projects(), isFresh);
}

void WebhookPoster::start(const QByteArray &address)
{
    // The window and `runboard watch` may both have the webhook.
    const auto turn = std::make_shared<ProcessLock>(m_monitor.directory().webhookLockFile());
    if (!turn->tryLock())
        return finish({});
    m_settings.reload();
    const Time now = m_monitor.now();
    const bool isSilent = m_settings.isSilentAt(now);
    const bool withDigest = isDigestDue() && !isSilent;
    const auto work = [=, webhook = Webhook::at(address, m_monitor.network()), directory = m_monitor.directory(),
                       stop = m_closing.get_token()] {
        return webhook.and_then([&](const Webhook &valid) {
            Index index(directory);
            index.setObserver({.isCancelled = [stop] { return stop.stop_requested(); }});
            return postWaiting(valid, index, isSilent, stop).and_then([&] {
                return withDigest ? valid.postDigest(index, now, stop) : Done();
            });
        });
    };
    whenReady(QtConcurrent::run(&m_thread, work), this, [this, turn, withDigest, now](const Done &done) {
        if (done && withDigest)
            m_settings.setDigestPostedAt(now);
        turn->unlock();
        finish(done);
    });
}

void WebhookPoster::finish(const Done &done)
{
    m_isPosting = false;
    if (done) {
        m_backOff = 0s;
        return m_next.start(m_isAskedAgain ? 0s : lookForPostsEvery);
    }
    if (m_backOff == 0s)
        emit failed(done.error());
    m_backOff = std::clamp(2 * m_backOff, firstWebhookBackOff, longestWebhookBackOff);
    m_next.start(std::max(m_backOff, done.error().retryAt.value_or(Time()) - systemTime()));
}

} // namespace runboard
