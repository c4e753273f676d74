#pragma once

#include "models/domain/base/result.h"
#include "models/net/http.h"

#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace runboard {

/// For the status with which a proxy has refused a request.
Error proxyError(int status, const QUrl &url);

/// Runs every transfer of the process on one libcurl multi handle, so they share connections.
/// It has no policy: one request, one reply.
class Transport
{
public:
    Transport();
    ~Transport();
    Q_DISABLE_COPY_MOVE(Transport)

    /// Waits for the reply, so it is for worker threads.
    [[nodiscard]] Result<HttpReply> exchange(const HttpRequest &request, const std::stop_token &stop);

private:
    struct Transfer;

    void pump(const std::stop_token &stop);

    void *m_multi = nullptr;
    std::mutex m_mutex;
    std::vector<Transfer *> m_arrivals;
    std::jthread m_thread;
};

} // namespace runboard
