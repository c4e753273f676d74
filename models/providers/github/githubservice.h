#pragma once

#include "models/domain/projects/project.h"
#include "models/net/apiclient.h"
#include "models/providers/common/service.h"

namespace runboard {

/// GitHub Actions, on github.com, ghe.com or an Enterprise Server.
class GitHubService : public Service
{
public:
    QString key() const override;
    QString displayName() const override;
    Abilities abilities(const SyncHints::Map &hints) const override;

    bool claims(const QUrl &page, const QProcessEnvironment &environment) const override;
    std::optional<Signature> signature() const override;
    TokenGuide tokenGuide(const QUrl &server) const override;
    Result<Address> locate(const QUrl &page) const override;
    std::unique_ptr<Provider> connect(const Project &project, const Connection &connection) const override;
    Result<std::vector<Project>> projectsOf(const Project &owner, const Connection &connection,
                                            const Call &call) const override;

    Outcome outcomeOf(const QString &rawStatus) const override;
    Trigger triggerOf(const QString &event) const override;
    bool isChore(const QString &workflowPath) const override;
    bool isHostedRunner(const QUrl &server, const QString &runner) const override;

    Token environmentToken(const QUrl &server, const QProcessEnvironment &environment) const override;
    std::optional<TokenCommand> tokenCommand(const QUrl &server, const QProcessEnvironment &environment) const override;
    QString tokenAdvice(const QUrl &server) const override;
};

} // namespace runboard
