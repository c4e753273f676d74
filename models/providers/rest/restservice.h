#pragma once

#include "models/domain/projects/hosts.h"
#include "models/domain/projects/project.h"
#include "models/providers/common/service.h"
#include "models/providers/rest/restapi.h"

namespace runboard {

/// A service whose token comes from one variable, for the host that another names.
class RestService : public Service
{
public:
    struct Traits
    {
        QString key;
        QString displayName;
        QString tokenVariable;
        /// Empty where there is only the public server.
        QString hostVariable;
        QString publicHost;
    };

    explicit RestService(Traits traits);

    QString key() const override { return m_traits.key; }
    QString displayName() const override { return m_traits.displayName; }
    Token environmentToken(const QUrl &server, const QProcessEnvironment &environment) const override;
    std::optional<TokenCommand> tokenCommand(const QUrl &server, const QProcessEnvironment &environment) const override;
    QString tokenAdvice(const QUrl &server) const override;

protected:
    /// The variables to set for a token, in words.
    virtual QString tokenVariables() const { return m_traits.tokenVariable; }
    Address addressOf(const QUrl &server, const QString &name) const;
    Address ownerAddress(const QUrl &server, const QString &name) const;
    /// From the first of `lists` that exists. `nameKey` is the field with a project's whole name.
    static Result<std::vector<Project>> projectsIn(const RestApi &api, const QList<QUrl> &lists,
                                                   std::string_view nameKey, const Project &owner, const Call &call);

private:
    Traits m_traits;
};

} // namespace runboard
