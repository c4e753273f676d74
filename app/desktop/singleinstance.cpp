#include "app/desktop/singleinstance.h"

#include "models/domain/base/text.h"
#include "models/providers/registry.h"

#include <QCborMap>
#include <QCryptographicHash>
#include <QDir>
#include <QLocalSocket>
#include <QStandardPaths>
#include <QThread>

namespace runboard {
namespace {

/// The address is sent as the second start has read it, with that one's folder and environment.
QCborMap packRequest(const StartRequest &request)
{
    QCborMap map{{u"page"_s, request.page}, {u"hidden"_s, request.staysHidden}};
    if (const std::optional<Address> &address = request.address) {
        map[u"provider"_s] = address->project.provider;
        map[u"server"_s] = address->project.server.toString();
        map[u"name"_s] = address->project.name;
        if (address->link)
            map[u"run"_s] = address->link->run.value;
        if (address->link && address->link->job)
            map[u"job"_s] = qint64(*address->link->job);
    }
    return map;
}

StartRequest unpackRequest(const QCborMap &map)
{
    StartRequest request{.page = map[u"page"_s].toString(), .staysHidden = map[u"hidden"_s].toBool()};
    if (!findService(map[u"provider"_s].toString()))
        return request;
    Address &address = request.address.emplace(Address{{.provider = map[u"provider"_s].toString(),
                                                        .server = QUrl(map[u"server"_s].toString()),
                                                        .name = map[u"name"_s].toString()}});
    if (map.contains(u"run"_s))
        address.link = Link{{map[u"run"_s].toString()}};
    if (address.link && map.contains(u"job"_s))
        address.link->job = JobId(map[u"job"_s].toInteger());
    return request;
}

} // namespace

SingleInstance::SingleInstance(const DataDirectory &directory)
    : m_lock(directory.windowLockFile())
{
    const QString folder = QFileInfo(directory.windowLockFile()).absolutePath();
    QDir().mkpath(folder);
    // A socket's path is limited to about a hundred bytes, so it cannot lie in the data directory.
    const QByteArray digest = QCryptographicHash::hash(QDir(folder).canonicalPath().toUtf8(), QCryptographicHash::Sha1);
    m_socketName = QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation) + u"/runboard-"_s
        + QString::fromLatin1(digest.toHex().left(16));
    m_server.setSocketOptions(QLocalServer::UserAccessOption);
    connect(&m_server, &QLocalServer::newConnection, this, &SingleInstance::receive);
}

bool SingleInstance::handOver(const StartRequest &request)
{
    // The other may be starting and not listen yet, or be on its way out.
    for (const QDeadlineTimer patience(5s); !patience.hasExpired(); QThread::msleep(50)) {
        if (m_lock.tryLock() || m_lock.error() != QLockFile::LockFailedError) {
            QLocalServer::removeServer(m_socketName);
            m_server.listen(m_socketName);
            return false;
        }
        QLocalSocket socket;
        socket.connectToServer(m_socketName);
        if (socket.waitForConnected(1000)) {
            socket.write(packRequest(request).toCborValue().toCbor());
            return socket.waitForBytesWritten(1000);
        }
    }
    return false;
}

void SingleInstance::receive()
{
    QLocalSocket *socket = m_server.nextPendingConnection();
    connect(socket, &QLocalSocket::disconnected, this, [this, socket] {
        const QCborMap map = QCborValue::fromCbor(socket->readAll()).toMap();
        socket->deleteLater();
        emit requested(unpackRequest(map));
    });
}

} // namespace runboard
