#pragma once

#include "models/domain/projects/settings.h"
#include "models/monitor/monitor.h"

namespace runboard {

/// Posts the notices that wait for the webhook, and the weekly digest, if there is a webhook. After a fault it tries
/// again.
class WebhookPoster : public QObject
{
    Q_OBJECT

public:
    WebhookPoster(Monitor &monitor, Settings &settings);
    ~WebhookPoster() override;

    void post();

signals:
    /// Once, until a post has worked again.
    void failed(const runboard::Error &error);

private:
    void start(const QByteArray &address);
    bool isDigestDue();
    void finish(const Done &done);

    Monitor &m_monitor;
    Settings &m_settings;
    bool m_isPosting = false;
    bool m_isAskedAgain = false;
    /// Zero unless the last post failed.
    Seconds m_backOff{};
    QTimer m_next;
    std::stop_source m_closing;
    QThreadPool m_thread;
};

} // namespace runboard
