#pragma once

#include "models/domain/projects/project.h"
#include "models/store/datadirectory.h"
#include "models/store/processlock.h"

#include <QLocalServer>

namespace runboard {

/// What a start asks the window to show.
struct StartRequest
{
    std::optional<Address> address;
    QString page;
    bool staysHidden = false;
};

/// Keeps one window to a data directory: a second start hands its request to the first.
class SingleInstance : public QObject
{
    Q_OBJECT

public:
    explicit SingleInstance(const DataDirectory &directory);

    /// Returns whether another window took the request. If not, this is the one.
    bool handOver(const StartRequest &request);

signals:
    void requested(const runboard::StartRequest &request);

private:
    void receive();

    QString m_socketName;
    ProcessLock m_lock;
    QLocalServer m_server;
};

} // namespace runboard
