#include "tests/support/httpserver.h"

#include "models/domain/base/text.h"

#include <QLocalServer>
#include <QLocalSocket>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace runboard::test {

template <typename Listener>
void HttpServer::adopt(Listener *listener)
{
    QObject::connect(&m_thread, &QThread::finished, listener, &QObject::deleteLater);
    QObject::connect(listener, &Listener::newConnection, listener, [this, listener] {
        while (auto *socket = listener->nextPendingConnection()) {
            using Socket = std::remove_pointer_t<decltype(socket)>;
            QObject::connect(socket, &Socket::disconnected, socket, &QObject::deleteLater);
            QObject::connect(socket, &Socket::readyRead, socket,
                             [this, socket, buffer = QByteArray()]() mutable { readFrom(socket, buffer); });
        }
    });
    listener->moveToThread(&m_thread);
}

HttpServer::HttpServer(std::function<HttpReply(const Request &)> handler)
    : m_handler(std::move(handler))
{
    auto *listener = new QTcpServer;
    listener->listen(QHostAddress::LocalHost);
    m_port = listener->serverPort();
    adopt(listener);
    QObject::connect(&m_thread, &QThread::finished, [this] { m_finished.set_value(); });
    m_thread.start();
}

HttpServer::~HttpServer()
{
    const std::future<void> finished = m_finished.get_future();
    m_thread.quit();
    finished.wait();
    m_thread.wait();
}

QUrl HttpServer::url(const QString &path) const
{
    return QUrl(u"http://127.0.0.1:"_s + QString::number(m_port) + path);
}

QString HttpServer::listenOn(const QString &path)
{
    auto *listener = new QLocalServer;
    listener->listen(path);
    adopt(listener);
    return path;
}

void HttpServer::setLatency(std::chrono::milliseconds latency, std::chrono::microseconds perObject)
{
    m_latency = latency;
    m_objectLatency = perObject;
}

void HttpServer::readFrom(QIODevice *socket, QByteArray &buffer)
{
    buffer += socket->readAll();
    const qsizetype headEnd = buffer.indexOf("\r\n\r\n");
    if (headEnd < 0)
        return;
    QByteArrayList lines = buffer.first(headEnd).split('\n');
    const QByteArrayList start = lines.takeFirst().split(' ');
    Request request{start.value(0), QUrl::fromEncoded(start.value(1))};
    for (const QByteArray &line : std::as_const(lines))
        request.headers.insert(line.first(line.indexOf(':')).toLower(), line.sliced(line.indexOf(':') + 1).trimmed());
    request.body = buffer.sliced(headEnd + 4);
    if (request.body.size() < request.headers.value("content-length").toLongLong())
        return;
    buffer.clear();

    m_mostAtOnce = std::max(m_mostAtOnce.load(), ++m_open);
    const HttpReply reply = m_handler(request);
    qsizetype objects = 0;
    for (const char *key : {"run_attempt", "databaseId", "annotationLevel", "annotation_level"})
        objects += m_objectLatency.load() > 0us ? reply.body.count(key) : 0;
    const auto delay =
        std::chrono::ceil<std::chrono::milliseconds>(m_latency.load() + objects * m_objectLatency.load());
    QTimer::singleShot(delay, Qt::PreciseTimer, socket, [this, socket, reply] { answer(socket, reply); });
}

void HttpServer::answer(QIODevice *socket, const HttpReply &reply)
{
    --m_open;
    if (reply.status == dropConnection)
        return socket->close();
    if (reply.status == neverAnswer)
        return;
    QByteArray head = "HTTP/1.1 " + QByteArray::number(reply.status == cutShort ? 200 : reply.status)
        + " -\r\nContent-Length: " + QByteArray::number(reply.body.size());
    for (const auto [name, value] : reply.headers.asKeyValueRange())
        head += "\r\n" + name + ": " + value;
    socket->write(head + "\r\n\r\n"
                  + (reply.status == cutShort ? reply.body.first(reply.body.size() / 2) : reply.body));
    if (reply.status == cutShort)
        socket->close();
}

} // namespace runboard::test
