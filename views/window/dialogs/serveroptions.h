#pragma once

#include "models/domain/projects/hosts.h"
#include "views/widgets/controls/controls.h"

namespace runboard {

/// What a company's server may need: which service it is, its CA file and a proxy.
class ServerOptions : public QWidget
{
public:
    ServerOptions();

    /// Empty for "find out".
    QString provider() const { return m_service->currentData().toString(); }
    void setProvider(const QString &key);
    /// `stored`, with what the user has typed over it.
    HostPolicy policy(HostPolicy stored) const;
    /// Fills the fields that the user has not touched.
    void showPolicy(const HostPolicy &stored);

private:
    Chooser *m_service;
    QLineEdit *m_caFile;
    QLineEdit *m_proxy;
};

} // namespace runboard
