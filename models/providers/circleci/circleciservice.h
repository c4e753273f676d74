#pragma once

#include "models/domain/projects/project.h"
#include "models/net/apiclient.h"
#include "models/providers/rest/restservice.h"

namespace runboard {

class CircleCiService : public RestService
{
public:
    CircleCiService();

    Abilities abilities(const SyncHints::Map &hints) const override;
    bool claims(const QUrl &page, const QProcessEnvironment &environment) const override;
    QString pageOf(const Project &project) const override;
    TokenGuide tokenGuide(const QUrl &server) const override;
    Result<Address> locate(const QUrl &page) const override;
    std::unique_ptr<Provider> connect(const Project &project, const Connection &connection) const override;
    Outcome outcomeOf(const QString &rawStatus) const override;
    std::optional<Cause> causeOf(const QString &rawStop) const override;
    Trigger triggerOf(const QString &event) const override;
};

} // namespace runboard
