#include "models/session/sharing.h"

#include "models/monitor/monitor.h"
#include "models/monitor/webhook.h"
#include "models/store/history/historyfile.h"

#include <QtConcurrentRun>

namespace runboard {

QFuture<Result<HistoryTotals>>
Sharing::transfer(const std::function<Result<HistoryTotals>(const TransferProgress &)> &work)
{
    return QtConcurrent::run(&m_threads,
                             [work, stop = m_closing.get_token()](QPromise<Result<HistoryTotals>> &promise) {
                                 promise.setProgressRange(0, progressSteps);
                                 promise.addResult(work([&](double share) {
                                     promise.setProgressValue(int(share * progressSteps));
                                     return !promise.isCanceled() && !stop.stop_requested();
                                 }));
                             });
}

QFuture<Result<HistoryTotals>> Sharing::exportHistory(std::optional<ProjectId> only, const QString &path)
{
    return transfer([=, directory = m_monitor.directory()](const TransferProgress &progress) {
        return store::exportHistory(directory, only, path, progress);
    });
}

QFuture<Result<HistoryTotals>> Sharing::importHistory(const QString &path)
{
    return transfer([this, path, directory = m_monitor.directory()](const TransferProgress &progress) {
        Result<HistoryTotals> totals = store::importHistory(directory, path, progress);
        // Also after one that was cancelled halfway.
        QMetaObject::invokeMethod(this, [this] { m_monitor.refreshAll(); });
        return totals;
    });
}

void Sharing::findWebhook(QObject *context, const std::function<void(const Token &)> &done)
{
    m_monitor.tokens().findWebhook(context, done);
}

Done Sharing::checkWebhook(const QByteArray &address) const
{
    return Webhook::at(address, m_monitor.network()).map([](const Webhook &) {});
}

void Sharing::keepWebhook(const QByteArray &address)
{
    m_monitor.tokens().keepWebhook(address, this, [](bool) {});
}

QFuture<Done> Sharing::postTest(const QByteArray &address)
{
    return QtConcurrent::run(&m_threads,
                             [webhook = Webhook::at(address, m_monitor.network()), stop = m_closing.get_token()] {
                                 return webhook.and_then([&](const Webhook &valid) { return valid.postTest(stop); });
                             });
}

QFuture<Done> Sharing::postDigest(const QByteArray &address)
{
    return QtConcurrent::run(&m_threads,
                             [webhook = Webhook::at(address, m_monitor.network()), directory = m_monitor.directory(),
                              now = m_monitor.now(), stop = m_closing.get_token()] {
                                 Index index(directory);
                                 return webhook.and_then(
                                     [&](const Webhook &valid) { return valid.postDigest(index, now, stop); });
                             });
}

} // namespace runboard
