#pragma once

#include "models/providers/provider.h"

#include <QProcessEnvironment>

#include <memory>

namespace runboard {

struct Connection;
struct Token;

/// What an address names: a project, as far as the address tells, and perhaps one of its runs.
struct Address
{
    Project project;
    std::optional<Link> link;
};

/// A program that prints the user's token.
struct TokenCommand
{
    QString program;
    QStringList arguments;
    QProcessEnvironment environment;
};

/// One kind of CI service: its addresses, its words and its tokens.
class Service
{
public:
    virtual ~Service() = default;

    virtual QString key() const = 0;
    virtual QString displayName() const = 0;
    /// Its data is made up, and needs no token.
    virtual bool isSample() const { return false; }

    [[nodiscard]] virtual Result<Address> locate(const QUrl &page) const = 0;
    virtual std::unique_ptr<Provider> connect(const Project &project, const Connection &connection) const = 0;

    virtual Outcome outcomeOf(const QString &rawStatus) const = 0;
    virtual Trigger triggerOf(const QString &event) const = 0;

    virtual Token environmentToken(const QUrl &server, const QProcessEnvironment &environment) const = 0;
    virtual std::optional<TokenCommand> tokenCommand(const QUrl &server,
                                                     const QProcessEnvironment &environment) const = 0;
    /// A sentence on how to provide a token for this server.
    virtual QString tokenAdvice(const QUrl &server) const = 0;
};

/// Null for a key that this version does not know.
const Service *findService(const QString &key);

} // namespace runboard
