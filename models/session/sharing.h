#pragma once

#include "models/domain/base/result.h"
#include "models/domain/projects/historytransfer.h"
#include "models/domain/projects/hosts.h"
#include "models/domain/projects/project.h"

#include <QFuture>
#include <QObject>
#include <QThreadPool>
#include <stop_token>

namespace runboard {

class Monitor;

/// What leaves the program or comes into it at the user's word: history files, and posts to the webhook.
class Sharing : public QObject
{
public:
    /// The futures of transfers count their progress up to this, and can be cancelled.
    static constexpr int progressSteps = 1000;

    explicit Sharing(Monitor &monitor)
        : m_monitor(monitor)
    {
    }
    ~Sharing() override { m_closing.request_stop(); }

    QFuture<Result<HistoryTotals>> exportHistory(std::optional<ProjectId> only, const QString &path);
    QFuture<Result<HistoryTotals>> importHistory(const QString &path);

    void findWebhook(QObject *context, const std::function<void(const Token &)> &done);
    [[nodiscard]] Done checkWebhook(const QByteArray &address) const;
    /// An empty one removes it. Without a keychain it lasts until the program closes.
    void keepWebhook(const QByteArray &address);
    QFuture<Done> postTest(const QByteArray &address);
    QFuture<Done> postDigest(const QByteArray &address);

private:
    QFuture<Result<HistoryTotals>> transfer(const std::function<Result<HistoryTotals>(const TransferProgress &)> &work);

    Monitor &m_monitor;
    std::stop_source m_closing;
    QThreadPool m_threads;
};

} // namespace runboard
