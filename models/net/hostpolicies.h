#pragma once

#include "models/domain/base/result.h"
#include "models/domain/projects/hosts.h"

#include <QMap>

#include <mutex>

namespace runboard {

/// `policy` with an absolute file and a whole proxy address, or what is wrong with it.
[[nodiscard]] Result<HostPolicy> checkedPolicy(HostPolicy policy);

/// The policies of all hosts. It may be used from several threads.
class HostPolicies
{
public:
    /// Reads them from a settings file, and writes changes there. Without one they last as long as the object.
    void keepIn(const QString &settingsFile);

    HostPolicy of(const QUrl &url) const;
    void set(const QUrl &url, const HostPolicy &policy);
    bool mayCarryToken(const QUrl &url) const { return isConfidential(url) || of(url).trustsPlainHttp; }

private:
    mutable std::mutex m_mutex;
    QString m_file;
    QMap<QString, HostPolicy> m_policies;
};

} // namespace runboard
