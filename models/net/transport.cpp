#include "models/net/transport.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/hosts.h"

#include <curl/curl.h>

#include <future>

namespace runboard {
namespace {

constexpr long connectSeconds = 15;

/// As the curl tool does; the library reads no such variable.
QString systemCaFile()
{
    return qEnvironmentVariable("CURL_CA_BUNDLE", qEnvironmentVariable("SSL_CERT_FILE"));
}

/// `proxyStatus` is the proxy's answer to CONNECT, or 0.
Error transferError(CURLcode code, long proxyStatus, const HttpRequest &request)
{
    const QString host = hostAndPort(request.url);
    if (proxyStatus >= 300 && code != CURLE_ABORTED_BY_CALLBACK)
        return proxyError(int(proxyStatus), request.url);
    const QString cause = QString::fromUtf8(curl_easy_strerror(code));
    switch (code) {
    case CURLE_ABORTED_BY_CALLBACK:
        return {Error::Kind::Cancelled};
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_CONNECT:
        return {Error::Kind::Offline,
                Tr::tr("Cannot reach %1 (%2). Check the address, your network and your proxy, then try again.")
                    .arg(host, cause)};
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_SSL_CACERT_BADFILE:
        return {
            Error::Kind::Offline,
            Tr::tr(
                "No secure connection to %1 (%2). Check the address, and that this system trusts its certificate or the host has a CA file.")
                .arg(host, cause)};
    case CURLE_OPERATION_TIMEDOUT:
        return {Error::Kind::Timeout, Tr::tr("%1 did not answer in time.").arg(host)};
    case CURLE_WRITE_ERROR:
        return {
            Error::Kind::Forbidden,
            Tr::tr("A reply from %1 is past the limit of %2 MB.").arg(host, numberText(request.maxReplyBytes >> 20))};
    default:
        return {Error::Kind::Server, Tr::tr("The connection to %1 failed (%2).").arg(host, cause)};
    }
}

} // namespace

Error proxyError(int status, const QUrl &url)
{
    const QString advice = status == 407
        ? Tr::tr("It needs a user and a password: put its whole address in https_proxy.")
        : Tr::tr("Ask whoever runs it to allow that host.");
    return {Error::Kind::Offline,
            Tr::tr("The proxy refused the connection to %1 (%2). %3")
                .arg(hostAndPort(url), QString::number(status), advice)};
}

struct Transport::Transfer
{
    Transfer(const HttpRequest &request, std::stop_token stopToken)
        : stop(std::move(stopToken))
        , maxBytes(request.maxReplyBytes)
    {
        for (const QByteArray &header : request.headers)
            headers.reset(curl_slist_append(headers.release(), header.constData()));
        set(CURLOPT_URL, request.url.toEncoded().constData());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_USERAGENT, "Runboard/" RUNBOARD_VERSION);
        set(CURLOPT_HTTPHEADER, headers.get());
        set(CURLOPT_ACCEPT_ENCODING, "");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_CONNECTTIMEOUT, connectSeconds);
        set(CURLOPT_LOW_SPEED_LIMIT, 1L);
        set(CURLOPT_LOW_SPEED_TIME, long(request.longestSilence.count()));
        set(CURLOPT_WRITEFUNCTION, &Transfer::receive);
        set(CURLOPT_WRITEDATA, this);
        // A token may go to loopback unencrypted, so it must not take a detour through a proxy.
        if (isLoopback(request.url))
            set(CURLOPT_PROXY, "");
        else if (!request.proxy.isEmpty())
            set(CURLOPT_PROXY, request.proxy.toUtf8().constData());
        set(CURLOPT_PROXYAUTH, CURLAUTH_ANY);
        if (const QString caFile = request.caFile.isEmpty() ? systemCaFile() : request.caFile; !caFile.isEmpty()) {
            set(CURLOPT_CAINFO, caFile.toLocal8Bit().constData());
            set(CURLOPT_PROXY_CAINFO, caFile.toLocal8Bit().constData());
        }
        if (request.body)
            set(CURLOPT_COPYPOSTFIELDS, request.body->constData());
        // libcurl silently sends a request again when a connection that it reused turns out dead.
        set(CURLOPT_FRESH_CONNECT, long(request.sendOnce));
    }

    template <typename Value>
    void set(CURLoption option, Value value)
    {
        curl_easy_setopt(easy.get(), option, value);
    }

    static size_t receive(char *data, size_t /*size*/, size_t count, Transfer *self)
    {
        if (self->body.size() + qsizetype(count) > self->maxBytes)
            return 0;
        self->body.append(data, qsizetype(count));
        return count;
    }

    template <typename Value>
    Value info(CURLINFO what) const
    {
        Value value = 0;
        curl_easy_getinfo(easy.get(), what, &value);
        return value;
    }

    HttpReply takeReply()
    {
        const std::chrono::microseconds waited(info<curl_off_t>(CURLINFO_STARTTRANSFER_TIME_T)
                                               - info<curl_off_t>(CURLINFO_PRETRANSFER_TIME_T));
        HttpReply reply{int(info<long>(CURLINFO_RESPONSE_CODE)),
                        {},
                        std::move(body),
                        std::chrono::ceil<std::chrono::milliseconds>(waited)};
        for (curl_header *header = nullptr; (header = curl_easy_nextheader(easy.get(), CURLH_HEADER, -1, header));)
            reply.headers.insert(QByteArray(header->name).toLower(), header->value);
        return reply;
    }

    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers{nullptr, curl_slist_free_all};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy{curl_easy_init(), curl_easy_cleanup};
    std::stop_token stop;
    qsizetype maxBytes;
    QByteArray body;
    std::promise<CURLcode> ended;
};

Transport::Transport()
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    m_multi = curl_multi_init();
    m_thread = std::jthread([this](const std::stop_token &stop) { pump(stop); });
}

Transport::~Transport()
{
    m_thread.request_stop();
    curl_multi_wakeup(m_multi);
    m_thread.join();
    curl_multi_cleanup(m_multi);
    curl_global_cleanup();
}

Result<HttpReply> Transport::exchange(const HttpRequest &request, const std::stop_token &stop)
{
    Transfer transfer(request, stop);
    std::future<CURLcode> ended = transfer.ended.get_future();
    {
        const std::scoped_lock lock(m_mutex);
        m_arrivals.push_back(&transfer);
    }
    curl_multi_wakeup(m_multi);
    const std::stop_callback wake(stop, [this] { curl_multi_wakeup(m_multi); });

    const CURLcode code = ended.get();
    if (code != CURLE_OK)
        return failure(transferError(code, transfer.info<long>(CURLINFO_HTTP_CONNECTCODE), request));
    return transfer.takeReply();
}

void Transport::pump(const std::stop_token &stop)
{
    QHash<CURL *, Transfer *> active;
    const auto end = [&](CURL *easy, CURLcode code) {
        curl_multi_remove_handle(m_multi, easy);
        // Moved out first: the waiting thread destroys the transfer as soon as it wakes.
        std::promise<CURLcode> ended = std::move(active.take(easy)->ended);
        ended.set_value(code);
    };

    while (!stop.stop_requested()) {
        {
            const std::scoped_lock lock(m_mutex);
            for (Transfer *transfer : std::exchange(m_arrivals, {})) {
                active.insert(transfer->easy.get(), transfer);
                curl_multi_add_handle(m_multi, transfer->easy.get());
            }
        }
        for (const Transfer *transfer : active.values()) {
            if (transfer->stop.stop_requested())
                end(transfer->easy.get(), CURLE_ABORTED_BY_CALLBACK);
        }
        int remaining = 0;
        curl_multi_perform(m_multi, &remaining);
        while (const CURLMsg *message = curl_multi_info_read(m_multi, &remaining))
            end(message->easy_handle, message->data.result);
        curl_multi_poll(m_multi, nullptr, 0, std::chrono::milliseconds(1min).count(), nullptr);
    }
}

} // namespace runboard
