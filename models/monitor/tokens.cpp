#include "models/monitor/tokens.h"

#include "models/domain/base/text.h"
#include "models/providers/codecov/codecov.h"
#include "models/providers/common/service.h"
#include "models/providers/registry.h"

#include "models/formats/secrets.h"
#include <QPointer>
#include <QProcess>
#include <QRegularExpression>
#include <QTimer>

namespace runboard {

namespace {

/// No host has a space in its name.
constexpr auto webhookEntry = QLatin1StringView("chat webhook");
constexpr auto webhookVariable = QLatin1StringView("RUNBOARD_WEBHOOK");

} // namespace

Tokens::Tokens(Keychain &keychain, const QProcessEnvironment &environment)
    : m_keychain(keychain)
    , m_environment(environment)
{
    // Before the store is opened, as its migration masks them too.
    for (const QString &variable : environment.keys()) {
        if (variable.endsWith(u"_TOKEN") || variable == webhookVariable)
            addOwnSecret(environment.value(variable).toUtf8());
    }
}

void Tokens::find(const Project &project, QObject *context, const Receiver &done)
{
    const Service *service = findService(project.provider);
    if (!service || service->abilities({}).isSample)
        return done({});
    findFor(project.server, context, done, [this, service, server = project.server](const Receiver &found) {
        findOutsideKeychain(*service, server, found);
    });
}

void Tokens::findForCoverage(const Project &project, QObject *context, const Receiver &done)
{
    const CoverageSettings &settings = project.preferences.coverage;
    const QUrl server = codecov::chosenServer(settings);
    if (settings.codecov == CoverageSettings::Codecov::Never || project.server.isEmpty())
        return done({});
    findFor(server, context, done, [this, server](const Receiver &found) {
        const QString variable = u"CODECOV_API_TOKEN"_s;
        found(server == codecov::hostedServer() ? Token{m_environment.value(variable).toUtf8(), variable} : Token());
    });
}

void Tokens::findFor(const QUrl &server, QObject *context, const Receiver &done,
                     const std::function<void(const Receiver &)> &findElsewhere)
{
    const QString host = hostAndPort(server);
    if (m_policies ? !m_policies->mayCarryToken(server) : !isConfidential(server))
        return done({});
    if (m_entered.contains(host) || m_found.contains(host))
        return done(m_entered.value(host, m_found.value(host)));

    const Receiver remember = [this, host, done, alive = QPointer(context)](const Token &token) {
        // What is not one word could add a header of its own to a request.
        const Result<QByteArray> secret = fromTyped(QString::fromUtf8(token.secret));
        addOwnSecret(token.secret);
        m_found.insert(host, secret ? Token{*secret, token.origin} : Token());
        if (alive)
            done(m_found.value(host));
    };
    if (!m_keychain.isAvailable())
        return findElsewhere(remember);
    m_keychain.read(host, this, [findElsewhere, remember](const std::optional<QByteArray> &secret) {
        if (!secret || secret->isEmpty())
            findElsewhere(remember);
        else
            remember({*secret, Tr::tr("the keychain")});
    });
}

void Tokens::findOutsideKeychain(const Service &service, const QUrl &server, const Receiver &done)
{
    const Token token = service.environmentToken(server, m_environment);
    const std::optional<TokenCommand> command = service.tokenCommand(server, m_environment);
    if (token.isPresent() || !command)
        return done(token);

    auto *tool = new QProcess(this);
    tool->setProcessEnvironment(command->environment);
    tool->setStandardInputFile(QProcess::nullDevice());
    const auto finish = [tool, done](bool succeeded) {
        done({succeeded ? tool->readAllStandardOutput() : QByteArray(), tool->program()});
        tool->deleteLater();
    };
    connect(tool, &QProcess::finished, this,
            [finish](int code, QProcess::ExitStatus status) { finish(status == QProcess::NormalExit && code == 0); });
    connect(tool, &QProcess::errorOccurred, this, [finish](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            finish(false);
    });
    QTimer::singleShot(10s, tool, &QProcess::kill);
    tool->start(command->program, command->arguments);
}

void Tokens::keep(const QUrl &server, const QByteArray &secret, QObject *context, const std::function<void(bool)> &done)
{
    const QString host = hostAndPort(server);
    addOwnSecret(secret);
    m_entered.insert(host, {secret, Tr::tr("the token form")});
    if (m_keychain.isAvailable())
        m_keychain.write(host, secret, context, done);
    else
        done(false);
}

void Tokens::findWebhook(QObject *context, const Receiver &done)
{
    if (const QString address = m_environment.value(webhookVariable); !address.trimmed().isEmpty())
        return done({address.toUtf8(), webhookVariable});
    if (m_webhook || !m_keychain.isAvailable())
        return done(m_webhook.value_or(Token()));
    m_keychain.read(webhookEntry, context, [this, done](const std::optional<QByteArray> &secret) {
        // A keychain that is locked now may be open the next time.
        if (secret && !m_webhook) {
            addOwnSecret(*secret);
            m_webhook = {*secret, Tr::tr("the keychain")};
        }
        done(m_webhook.value_or(Token()));
    });
}

void Tokens::keepWebhook(const QByteArray &address, QObject *context, const std::function<void(bool)> &done)
{
    addOwnSecret(address);
    m_webhook = {address, Tr::tr("the settings")};
    if (m_keychain.isAvailable())
        m_keychain.write(webhookEntry, address, context, done);
    else
        done(false);
}

bool Tokens::isKnown(const QUrl &server) const
{
    return m_entered.contains(hostAndPort(server)) || m_found.value(hostAndPort(server)).isPresent();
}

void Tokens::forgetFound(const QUrl &server)
{
    m_found.remove(hostAndPort(server));
}

Result<QByteArray> Tokens::fromTyped(const QString &typed)
{
    static const QRegularExpression oneWord(uR"(\A[\s\x{feff}]*([!-~]+)\s*\z)"_s);
    const QRegularExpressionMatch match = oneWord.match(typed);
    if (!match.hasMatch())
        return failure(Error::Kind::BadInput,
                       Tr::tr("A token is one word, with no spaces or line breaks in it. Copy it again."));
    return match.captured(1).toLatin1();
}

} // namespace runboard
