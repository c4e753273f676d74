#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/runs/abilities.h"
#include "models/providers/common/provider.h"

#include <QProcessEnvironment>

#include "models/domain/projects/hosts.h"
#include <memory>

namespace runboard {

struct Connection;
struct HttpReply;
struct Token;

/// The most that are added without being chosen.
inline constexpr size_t mostProjectsOfAnOwner = 100;

/// A program that prints the user's token.
struct TokenCommand
{
    QString program;
    QStringList arguments;
    QProcessEnvironment environment;
};

/// One kind of CI service: its addresses, its words and its tokens.
class Service : public Vocabulary
{
public:
    /// A request that needs no token, and how only this service answers it.
    struct Signature
    {
        QString path;
        bool (*matches)(const HttpReply &);
        bool allowsPrefix = true;
    };

    virtual QString key() const = 0;
    virtual QString displayName() const = 0;

    /// Whether the address alone shows that the page is this service's.
    virtual bool claims(const QUrl & /*page*/, const QProcessEnvironment & /*environment*/) const { return false; }
    virtual std::optional<Signature> signature() const { return std::nullopt; }
    /// An address that names the project.
    virtual QString pageOf(const Project &project) const { return project.server.toString() + u'/' + project.name; }
    [[nodiscard]] virtual Result<Address> locate(const QUrl &page) const = 0;
    virtual std::unique_ptr<Provider> connect(const Project &project, const Connection &connection) const = 0;
    /// The addresses of an owner's projects, without archived ones and forks. Only for an `Address::isOwner`.
    [[nodiscard]] virtual Result<std::vector<Project>>
    projectsOf(const Project & /*owner*/, const Connection & /*connection*/, const Call & /*call*/) const
    {
        return {};
    }

    virtual Token environmentToken(const QUrl &server, const QProcessEnvironment &environment) const = 0;
    virtual std::optional<TokenCommand> tokenCommand(const QUrl &server,
                                                     const QProcessEnvironment &environment) const = 0;
    /// A sentence on how to provide a token for this server.
    virtual QString tokenAdvice(const QUrl &server) const = 0;
    virtual TokenGuide tokenGuide(const QUrl & /*server*/) const { return {}; }
};

} // namespace runboard
