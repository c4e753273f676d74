#include "models/net/hostpolicies.h"

#include "models/domain/base/text.h"

#include <QFileInfo>
#include <QSettings>

namespace runboard {

Result<HostPolicy> checkedPolicy(HostPolicy policy)
{
    constexpr qint64 maxCaFileBytes = qint64(4) << 20;
    if (!policy.caFile.isEmpty()) {
        QFile file(policy.caFile);
        if (!file.open(QIODevice::ReadOnly))
            return failure(Error::Kind::BadInput,
                           Tr::tr("Cannot read the CA file %1 (%2).").arg(policy.caFile, file.errorString()));
        if (!file.read(maxCaFileBytes).contains("CERTIFICATE-----"))
            return failure(Error::Kind::BadInput,
                           Tr::tr("%1 has no certificate in PEM form, which begins with -----BEGIN CERTIFICATE-----.")
                               .arg(policy.caFile));
        policy.caFile = QFileInfo(file).absoluteFilePath();
    }
    const QString typed = policy.proxy.trimmed();
    const QUrl proxy(typed.contains(u"://") ? typed : u"http://"_s + typed);
    if (typed.contains(u'@'))
        return failure(Error::Kind::BadInput,
                       Tr::tr("A proxy's password is not stored. Put its whole address in https_proxy instead."));
    if (!typed.isEmpty()
        && (proxy.host().isEmpty() || !u"http https socks5 socks5h"_s.split(u' ').contains(proxy.scheme())))
        return failure(Error::Kind::BadInput, Tr::tr("A proxy is written as host:port, or socks5://host:port."));
    policy.proxy = typed.isEmpty() ? QString() : proxy.scheme() + u"://"_s + proxy.authority();
    return policy;
}

void HostPolicies::keepIn(const QString &settingsFile)
{
    const std::scoped_lock lock(m_mutex);
    m_file = settingsFile;
    QSettings settings(m_file, QSettings::IniFormat);
    settings.beginGroup("hosts");
    for (const QString &host : settings.childGroups()) {
        m_policies[host] = {settings.value(host + u"/caFile"_s).toString(),
                            settings.value(host + u"/proxy"_s).toString(),
                            settings.value(host + u"/trustsPlainHttp"_s).toBool()};
    }
}

HostPolicy HostPolicies::of(const QUrl &url) const
{
    const std::scoped_lock lock(m_mutex);
    return m_policies.value(hostAndPort(url));
}

void HostPolicies::set(const QUrl &url, const HostPolicy &policy)
{
    const std::scoped_lock lock(m_mutex);
    if (std::exchange(m_policies[hostAndPort(url)], policy) == policy || m_file.isEmpty())
        return;
    QSettings settings(m_file, QSettings::IniFormat);
    settings.beginGroup(u"hosts/"_s + hostAndPort(url));
    settings.setValue("caFile", policy.caFile);
    settings.setValue("proxy", policy.proxy);
    settings.setValue("trustsPlainHttp", policy.trustsPlainHttp);
}

} // namespace runboard
