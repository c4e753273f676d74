#include "views/dialogs/addprojectform.h"

#include "models/domain/text.h"
#include "models/net/http.h"
#include "models/providers/address.h"
#include "views/widgets/layouts.h"

namespace runboard {

AddProjectForm::AddProjectForm(Workspace &workspace)
    : m_workspace(workspace)
    , m_address(textField(Tr::tr("owner/repo, any of its pages, a git remote or a clone's folder")))
    , m_submit(new QPushButton(Tr::tr("Add project")))
    , m_enterToken(linkButton(Tr::tr("Enter a token")))
    , m_token(textField(Tr::tr("Token")))
{
    m_address->setObjectName(u"address"_s);
    m_token->setObjectName(u"token"_s);
    m_token->setEchoMode(QLineEdit::Password);
    m_submit->setDefault(true);
    m_tokenBox = boxed(column({m_token, m_keychainNote}, 6));
    setLayout(
        column({row({{m_address, 1}, m_submit}), row({{m_tokenNote, 1}, m_enterToken}), m_tokenBox, m_error}, 10));
    setFocusProxy(m_address);
    for (QWidget *later : std::initializer_list<QWidget *>{m_enterToken, m_tokenBox, m_error})
        later->hide();

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(400ms);
    connect(m_address, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    connect(m_address, &QLineEdit::textEdited, m_error, &QWidget::hide);
    connect(&m_typingPause, &QTimer::timeout, this, [this] { resolve([](const Result<Address> &, const Token &) {}); });
    connect(m_address, &QLineEdit::returnPressed, this, &AddProjectForm::submit);
    connect(m_token, &QLineEdit::returnPressed, this, &AddProjectForm::submit);
    connect(m_submit, &QPushButton::clicked, this, &AddProjectForm::submit);
    connect(m_enterToken, &QPushButton::clicked, this, [this] {
        m_keychainNote->setText(
            m_workspace.tokens().hasKeychain()
                ? Tr::tr("It is kept in the system's keychain, and sent only to this server.")
                : Tr::tr("This system has no keychain, so the token is kept only until Runboard closes."));
        m_enterToken->hide();
        m_tokenBox->show();
        m_token->setFocus();
    });
}

void AddProjectForm::setAddress(const QString &address)
{
    m_address->setText(address);
}

void AddProjectForm::askForToken()
{
    m_address->setReadOnly(true);
    m_submit->setText(Tr::tr("Use token"));
    m_enterToken->click();
}

void AddProjectForm::showError(const QString &message)
{
    setBusy(false);
    m_error->setText(printable(message));
    m_error->show();
    if (!m_token->text().isEmpty()) {
        m_token->setFocus();
        m_token->selectAll();
    }
}

void AddProjectForm::resolve(const std::function<void(const Result<Address> &, const Token &)> &done)
{
    m_typingPause.stop();
    const auto parse = [text = m_address->text(), environment = m_workspace.tokens().environment()] {
        return parseAddress(text, environment);
    };
    m_workspace.worker().run(this, parse, m_latest([this, done](const Result<Address> &address) {
                                 if (!address) {
                                     m_tokenNote->clear();
                                     return done(address, {});
                                 }
                                 m_workspace.tokens().find(address->project, this,
                                                           [this, done, address](const Token &token) {
                                                               showToken(address->project, token);
                                                               done(address, token);
                                                           });
                             }));
}

void AddProjectForm::showToken(const Project &project, const Token &token)
{
    const QString host = hostAndPort(project.server);
    const bool mayHaveToken = isConfidential(project.server);
    if (token.isPresent())
        m_tokenNote->setText(Tr::tr("For %1 it uses the token from %2.").arg(host, token.origin));
    else if (mayHaveToken)
        m_tokenNote->setText(
            Tr::tr("No token found for %1. Public projects work without one, within a small quota.").arg(host));
    else
        m_tokenNote->setText(findService(project.provider)->tokenAdvice(project.server));
    m_enterToken->setVisible(mayHaveToken && m_tokenBox->isHidden());
}

void AddProjectForm::submit()
{
    if (!m_submit->isEnabled())
        return;
    setBusy(true);
    m_error->hide();
    resolve([this](const Result<Address> &address, const Token &found) {
        if (!address)
            return showError(address.error().message);
        if (m_token->text().isEmpty())
            return add(*address, found, false);
        const Result<QByteArray> secret = Tokens::fromTyped(m_token->text());
        if (!secret)
            return showError(secret.error().message);
        if (!isConfidential(address->project.server))
            return showError(findService(address->project.provider)->tokenAdvice(address->project.server));
        add(*address, {*secret, Tr::tr("this form")}, true);
    });
}

void AddProjectForm::add(const Address &address, const Token &token, bool isEntered)
{
    m_workspace.addProject(
        address.project, token, this, [this, address, token, isEntered](const Result<Project> &project) {
            if (!project)
                return showError(project.error().message);
            const auto finish = [this, link = address.link](const QString &remark) {
                setBusy(false);
                m_address->clear();
                m_token->clear();
                emit added(link, remark);
            };
            if (!isEntered)
                return finish({});
            // Only a token that has just worked is kept.
            m_workspace.tokens().keep(project->server, token.secret, this, [finish](bool kept) {
                finish(kept ? QString()
                            : Tr::tr("The token is not in a keychain, so it is kept only until Runboard closes."));
            });
            m_workspace.sync().syncNow(project->id);
        });
}

void AddProjectForm::setBusy(bool busy)
{
    m_submit->setEnabled(!busy);
    m_address->setEnabled(!busy);
    if (!busy)
        m_address->setFocus();
}

} // namespace runboard
