#pragma once

#include "models/net/hostgate.h"
#include "models/net/hostpolicies.h"
#include "models/net/transport.h"

#include <memory>

namespace runboard {

/// What all clients of a process share: the connections, and a gate for each host.
class Network
{
public:
    explicit Network(Pacing pacing = {}, std::shared_ptr<GateClock> clock = std::make_shared<GateClock>())
        : m_pacing(pacing)
        , m_clock(std::move(clock))
    {
    }

    Transport &transport() { return m_transport; }
    HostPolicies &hosts() { return m_hosts; }
    const Pacing &pacing() const { return m_pacing; }
    Time now() const { return std::chrono::floor<Seconds>(m_clock->now()); }

    HostGate &gate(const QUrl &url)
    {
        const QString host = hostAndPort(url);
        const std::scoped_lock lock(m_mutex);
        return m_gates.try_emplace(host, host, m_pacing.patience, *m_clock).first->second;
    }

    /// For some minutes `outageOf(route)` gives this error, so that the route is left alone.
    void noteOutage(const QString &route, Error error)
    {
        const std::scoped_lock lock(m_mutex);
        m_outages.insert_or_assign(route, std::pair(std::move(error), now() + 5min));
    }

    std::optional<Error> outageOf(const QString &route)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_outages.find(route);
        return found != m_outages.end() && now() < found->second.second ? std::optional(found->second.first)
                                                                        : std::nullopt;
    }

private:
    Pacing m_pacing;
    std::shared_ptr<GateClock> m_clock;
    Transport m_transport;
    HostPolicies m_hosts;
    std::mutex m_mutex;
    std::map<QString, HostGate> m_gates;
    std::map<QString, std::pair<Error, Time>> m_outages;
};

} // namespace runboard
