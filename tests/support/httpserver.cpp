#include "tests/support/httpserver.h"

#include "models/domain/text.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace runboard::test {

HttpServer::HttpServer(std::function<HttpReply(const Request &)> handler)
    : m_handler(std::move(handler))
{
    auto *listener = new QTcpServer;
    listener->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, listener, &QObject::deleteLater);
    QObject::connect(listener, &QTcpServer::newConnection, listener, [this, listener] {
        while (QTcpSocket *socket = listener->nextPendingConnection()) {
            QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
            QObject::connect(socket, &QTcpSocket::readyRead, socket,
                             [this, socket, buffer = QByteArray()]() mutable { readFrom(socket, buffer); });
        }
    });
    m_thread.start();
    const auto listen = [listener] {
        return listener->listen(QHostAddress::LocalHost) ? listener->serverPort() : quint16(0);
    };
    QMetaObject::invokeMethod(listener, listen, Qt::BlockingQueuedConnection, &m_port);
}

HttpServer::~HttpServer()
{
    m_thread.quit();
    m_thread.wait();
}

QUrl HttpServer::url(const QString &path) const
{
    return QUrl(u"http://127.0.0.1:"_s + QString::number(m_port) + path);
}

void HttpServer::readFrom(QTcpSocket *socket, QByteArray &buffer)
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
    QTimer::singleShot(m_latency.load(), socket, [this, socket, reply = m_handler(request)] { answer(socket, reply); });
}

void HttpServer::answer(QTcpSocket *socket, const HttpReply &reply)
{
    --m_open;
    if (reply.status == dropConnection)
        return socket->abort();
    if (reply.status == neverAnswer)
        return;
    QByteArray head = "HTTP/1.1 " + QByteArray::number(reply.status)
        + " -\r\nContent-Length: " + QByteArray::number(reply.body.size());
    for (const auto [name, value] : reply.headers.asKeyValueRange())
        head += "\r\n" + name + ": " + value;
    socket->write(head + "\r\n\r\n" + reply.body);
}

} // namespace runboard::test
