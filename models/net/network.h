#pragma once

#include "models/net/hostgate.h"
#include "models/net/hostpolicies.h"
#include "models/net/transport.h"

namespace runboard {

/// What all clients of a process share: the connections, and a gate for each host.
class Network
{
public:
    explicit Network(Pacing pacing = {})
        : m_pacing(pacing)
    {
    }

    Transport &transport() { return m_transport; }
    HostPolicies &hosts() { return m_hosts; }
    const Pacing &pacing() const { return m_pacing; }

    HostGate &gate(const QUrl &url)
    {
        const QString host = hostAndPort(url);
        const std::scoped_lock lock(m_mutex);
        return m_gates.try_emplace(host, host, m_pacing.patience).first->second;
    }

private:
    Pacing m_pacing;
    Transport m_transport;
    HostPolicies m_hosts;
    std::mutex m_mutex;
    std::map<QString, HostGate> m_gates;
};

} // namespace runboard
