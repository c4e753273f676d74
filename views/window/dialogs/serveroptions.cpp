#include "views/window/dialogs/serveroptions.h"

#include "models/domain/base/text.h"
#include "models/session/accounts.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

ServerOptions::ServerOptions()
    : m_service(new Chooser(Tr::tr("Service"), Tr::tr("Service")))
    , m_caFile(textField(Tr::tr("CA file in PEM form, for a private certificate")))
    , m_proxy(textField(Tr::tr("Proxy as host:port, if not the system's")))
{
    setProvider({});
    setLayout(column({row({m_service, {m_proxy, 1}}), m_caFile}, 6));
}

void ServerOptions::setProvider(const QString &key)
{
    QList<Chooser::Choice> choices{{Tr::tr("find out"), QString()}};
    for (const auto &[service, name] : Accounts::services())
        choices.append({name, service});
    m_service->setChoices(choices, key);
}

HostPolicy ServerOptions::policy(HostPolicy stored) const
{
    if (m_caFile->isModified())
        stored.caFile = m_caFile->text().trimmed();
    if (m_proxy->isModified())
        stored.proxy = m_proxy->text();
    return stored;
}

void ServerOptions::showPolicy(const HostPolicy &stored)
{
    if (!m_caFile->isModified())
        m_caFile->setText(stored.caFile);
    if (!m_proxy->isModified())
        m_proxy->setText(stored.proxy);
}

} // namespace runboard
