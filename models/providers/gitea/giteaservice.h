#pragma once

#include "models/domain/projects/project.h"
#include "models/net/apiclient.h"
#include "models/providers/rest/restservice.h"

namespace runboard {

class GiteaService : public RestService
{
public:
    GiteaService();

    Abilities abilities(const SyncHints::Map &hints) const override;
    bool claims(const QUrl &page, const QProcessEnvironment &environment) const override;
    TokenGuide tokenGuide(const QUrl &server) const override;
    Result<Address> locate(const QUrl &page) const override;
    std::unique_ptr<Provider> connect(const Project &project, const Connection &connection) const override;
    Result<std::vector<Project>> projectsOf(const Project &owner, const Connection &connection,
                                            const Call &call) const override;
    Outcome outcomeOf(const QString &rawStatus) const override;
    Trigger triggerOf(const QString &event) const override;
    std::optional<Signature> signature() const override;
};

} // namespace runboard
