#include "views/window/dialogs/addprojectform.h"

#include "models/items/roles.h"
#include "views/widgets/controls/layouts.h"
#include "views/window/dialogs/checklistdialog.h"

namespace runboard {

AddProjectForm::AddProjectForm(Accounts &accounts, ProjectEditor &editor)
    : m_accounts(accounts)
    , m_editor(editor)
    , m_address(textField(Tr::tr("owner/repo, any of its pages, a git remote or a clone's folder")))
    , m_submit(new QPushButton(Tr::tr("Add project")))
    , m_enterToken(linkButton(Tr::tr("Enter a token")))
    , m_token(textField(Tr::tr("Token")))
    , m_showServer(linkButton(Tr::tr("Server options")))
    , m_plainHttp(new QCheckBox(Tr::tr("Send the token over plain HTTP anyway")))
{
    m_address->setObjectName(u"address"_s);
    m_token->setObjectName(u"token"_s);
    m_token->setEchoMode(QLineEdit::Password);
    m_submit->setDefault(true);
    m_tokenBox = boxed(column({m_token, m_keychainNote}, 6));
    setLayout(
        column({row({{m_address, 1}, m_submit}), m_tokenNote, m_tokenGuide,
                row({m_makeToken, m_enterToken, stretch, m_showServer}), m_plainHttp, m_tokenBox, m_server, m_error},
               10));
    setFocusProxy(m_address);
    for (QWidget *later : std::initializer_list<QWidget *>{m_tokenGuide, m_makeToken, m_enterToken, m_tokenBox, m_error,
                                                           m_server, m_plainHttp})
        later->hide();

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(400ms);
    connect(m_address, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    connect(m_address, &QLineEdit::textEdited, m_error, &QWidget::hide);
    connect(&m_typingPause, &QTimer::timeout, this,
            [this] { resolve(false, [](const Result<Address> &, const Token &) {}); });
    connect(m_showServer, &QPushButton::clicked, m_server, &QWidget::show);
    connect(m_showServer, &QPushButton::clicked, m_showServer, &QWidget::hide);
    // Consent is to one address.
    connect(m_address, &QLineEdit::textChanged, m_plainHttp, &QWidget::hide);
    connect(m_address, &QLineEdit::returnPressed, this, &AddProjectForm::submit);
    connect(m_token, &QLineEdit::returnPressed, this, &AddProjectForm::submit);
    connect(m_submit, &QPushButton::clicked, this, &AddProjectForm::submit);
    connect(m_makeToken, &QPushButton::clicked, this, [this] {
        openInBrowser(m_tokenPage);
        m_enterToken->click();
    });
    connect(m_enterToken, &QPushButton::clicked, this, [this] {
        m_keychainNote->setText(
            m_accounts.hasKeychain()
                ? Tr::tr("It is kept in the system's keychain, and sent only to this server.")
                : Tr::tr("This system has no keychain, so the token is kept only until Runboard closes."));
        m_enterToken->hide();
        m_tokenBox->show();
        m_tokenGuide->show();
        m_makeToken->show();
        m_token->setFocus();
    });
}

void AddProjectForm::setAddress(const QString &address)
{
    m_address->setText(address);
}

void AddProjectForm::setProject(const Project &project)
{
    setAddress(Accounts::pageOf(project));
    m_server->setProvider(project.provider);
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

void AddProjectForm::resolve(bool inEarnest, const std::function<void(const Result<Address> &, const Token &)> &done)
{
    m_typingPause.stop();
    const auto findToken = [this, done](const Result<Address> &address) {
        if (!address) {
            m_tokenNote->clear();
            return done(address, {});
        }
        m_accounts.findToken(address->project, this, [this, done, address](const Token &token) {
            showToken(address->project, token);
            done(address, token);
        });
    };
    if (!inEarnest)
        return m_resolving.start(m_accounts.parse(m_address->text()), findToken);
    m_resolving.start(m_accounts.findPage(m_address->text()), [this, findToken](const Result<QUrl> &page) {
        if (const Done kept = page.and_then([this](const QUrl &url) { return keepPolicy(url); }); !kept)
            return findToken(failure(kept.error()));
        m_resolving.start(m_accounts.recognise(*page, m_server->provider()), findToken);
    });
}

Done AddProjectForm::keepPolicy(const QUrl &page)
{

    HostPolicy wanted = m_server->policy(m_accounts.policyOf(page));
    if (!m_plainHttp->isHidden())
        wanted.trustsPlainHttp = m_plainHttp->isChecked();
    return m_accounts.keepPolicy(page, wanted);
}

void AddProjectForm::showToken(const Project &project, const Token &token)
{
    const QString host = hostAndPort(project.server);
    const HostPolicy policy = m_accounts.policyOf(project.server);
    if (!isConfidential(project.server))
        m_tokenNote->setText(plainHttpWarning(project.server));
    else if (token.isPresent())
        m_tokenNote->setText(Tr::tr("For %1 it uses the token from %2.").arg(host, token.origin));
    else
        m_tokenNote->setText(Tr::tr("No token found for %1.").arg(host));
    const TokenGuide guide = Accounts::tokenGuide(project);
    m_tokenPage = guide.address;
    m_makeToken->setToolTip(plainToolTip(guide.address));
    m_tokenGuide->setText(sentences({guide.needs, guide.without}));
    for (QWidget *part : std::initializer_list<QWidget *>{m_tokenGuide, m_makeToken})
        part->setVisible(!token.isPresent() || !m_tokenBox->isHidden());
    if (m_plainHttp->isHidden())
        m_plainHttp->setChecked(policy.trustsPlainHttp);
    m_plainHttp->setVisible(!isConfidential(project.server));
    m_server->showPolicy(policy);
    m_enterToken->setVisible(m_tokenBox->isHidden());
}

void AddProjectForm::submit()
{
    if (!m_submit->isEnabled())
        return;
    setBusy(true);
    m_error->hide();
    resolve(true, [this](const Result<Address> &address, const Token &found) {
        if (!address)
            return showError(address.error().message);
        if (m_token->text().isEmpty())
            return add(*address, found, false);
        const Result<QByteArray> secret = Accounts::tokenFromTyped(m_token->text());
        if (!secret)
            return showError(secret.error().message);
        if (!m_accounts.mayCarryToken(address->project.server))
            return showError(Tr::tr(
                "Tokens are not sent over plain HTTP unless you agree. Use the server's https:// address, or tick the box."));
        add(*address, {*secret, Tr::tr("this form")}, true);
    });
}

void AddProjectForm::add(const Address &address, const Token &token, bool isEntered)
{
    if (address.isOwner)
        return offerProjectsOf(address.project, token, isEntered);
    m_editor.add(address.project, token, this, [this, address, token, isEntered](const Result<Project> &project) {
        if (!project && address.isGuess && project.error().isLocal()) {
            m_showServer->click();
            return showError(Tr::tr("%1 If the server is not %2, choose its service.")
                                 .arg(project.error().message, Accounts::serviceName(address.project.provider)));
        }
        if (!project)
            return showError(project.error().message);
        if (!isEntered)
            return finish(address.link, {});
        // Only a token that has just worked is kept.
        m_accounts.keepToken(*project, token.secret, this, [this, link = address.link](bool kept) {
            finish(link,
                   kept ? QString()
                        : Tr::tr("The token is not in a keychain, so it is kept only until Runboard closes."));
        });
    });
}

void AddProjectForm::offerProjectsOf(const Project &owner, const Token &token, bool isEntered)
{
    constexpr size_t mostTickedAtFirst = 20;
    m_resolving.start(m_accounts.projectsOf(owner, token), [=, this](const Result<std::vector<Project>> &projects) {
        if (!projects)
            return showError(projects.error().message);
        if (isEntered)
            m_accounts.keepToken(owner, token.secret, this, [](bool) {});
        std::vector<ChecklistDialog::Entry> entries;
        entries.reserve(projects->size());
        for (const Project &project : *projects)
            entries.push_back({project.name, project.name, {}, projects->size() <= mostTickedAtFirst});
        auto *dialog = new ChecklistDialog(Tr::tr("Repositories of %1").arg(owner.name),
                                           Tr::tr("Forks and archived ones are left out."), entries, this);
        connect(dialog, &QDialog::rejected, this, [this] { setBusy(false); });
        connect(dialog, &QDialog::accepted, this, [this, dialog, token, all = *projects] {
            QList<Project> chosen;
            std::ranges::copy_if(
                all, std::back_inserter(chosen),
                [ticked = dialog->tickedIds()](const Project &project) { return ticked.contains(project.name); });
            addEach(chosen, token, {});
        });
        dialog->open();
    });
}

void AddProjectForm::addEach(QList<Project> projects, const Token &token, const QStringList &problems)
{
    if (projects.isEmpty())
        return finish({}, problems.mid(0, 3).join(u' '));
    const Project next = projects.takeLast();
    m_editor.add(next, token, this, [=, this](const Result<Project> &project) {
        addEach(projects, token,
                project
                    ? problems
                    : problems + QStringList{Tr::tr("%1 was not added: %2").arg(next.name, project.error().message)});
    });
}

void AddProjectForm::finish(const std::optional<Link> &link, const QString &remark)
{
    setBusy(false);
    m_address->clear();
    m_token->clear();
    emit added(link, remark);
}

void AddProjectForm::setBusy(bool busy)
{
    m_submit->setEnabled(!busy);
    m_address->setEnabled(!busy);
    if (!busy)
        m_address->setFocus();
}

AddProjectDialog::AddProjectDialog(Accounts &accounts, ProjectEditor &editor, const QString &title, QWidget *parent)
    : QDialog(parent)
    , m_form(new AddProjectForm(accounts, editor))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    QPushButton *cancel = linkButton(Tr::tr("Cancel"));
    setLayout(column({row({(new Label(title))->strong(1.2), stretch, cancel}), m_form, stretch}, cardGap));
    layout()->setContentsMargins(20, 18, 20, 18);
    resize(fontMetrics().averageCharWidth() * 88, fontMetrics().height() * 20);
    m_form->setFocus();

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_form, &AddProjectForm::added, this, &QDialog::accept);
}

} // namespace runboard
