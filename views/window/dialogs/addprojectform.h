#pragma once

#include "models/domain/base/request.h"
#include "models/session/accounts.h"
#include "models/session/projecteditor.h"
#include "views/widgets/controls/labels.h"
#include "views/window/dialogs/serveroptions.h"
#include <QCheckBox>
#include <QTimer>

namespace runboard {

/// One address field. It says which token it found for that address, or takes one.
class AddProjectForm : public QWidget
{
    Q_OBJECT

public:
    AddProjectForm(Accounts &accounts, ProjectEditor &editor);

    void setAddress(const QString &address);
    void setProject(const Project &project);
    /// Turns it into a form for a project's token.
    void askForToken();
    void showError(const QString &message);

signals:
    /// `link` is the run that the address named. `remark` is something that the user should know.
    void added(const std::optional<runboard::Link> &link, const QString &remark);

private:
    /// Reads the address and finds its token, both without waiting. Only `inEarnest` may ask the server what it is.
    void resolve(bool inEarnest, const std::function<void(const Result<Address> &, const Token &)> &done);
    Done keepPolicy(const QUrl &page);
    void showToken(const Project &project, const Token &token);
    void submit();
    void add(const Address &address, const Token &token, bool isEntered);
    void offerProjectsOf(const Project &owner, const Token &token, bool isEntered);
    /// One after the other. `problems` are those of the ones before.
    void addEach(QList<Project> projects, const Token &token, const QStringList &problems);
    void finish(const std::optional<Link> &link, const QString &remark);
    void setBusy(bool busy);

    Accounts &m_accounts;
    ProjectEditor &m_editor;
    Request m_resolving;
    QTimer m_typingPause;
    QLineEdit *m_address;
    QPushButton *m_submit;
    Label *m_tokenNote = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QPushButton *m_enterToken;
    Label *m_tokenGuide = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QPushButton *m_makeToken = linkButton(Tr::tr("Make a token"));
    QString m_tokenPage;
    QLineEdit *m_token;
    Label *m_keychainNote = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QWidget *m_tokenBox = nullptr;
    ServerOptions *m_server = new ServerOptions;
    QPushButton *m_showServer;
    QCheckBox *m_plainHttp;
    Label *m_error = new Label({}, Tone::Bad, Label::Fit::Wrap);
};

/// The form in a window of its own. It deletes itself when closed.
class AddProjectDialog : public QDialog
{
public:
    AddProjectDialog(Accounts &accounts, ProjectEditor &editor, const QString &title, QWidget *parent);

    AddProjectForm &form() const { return *m_form; }

private:
    AddProjectForm *m_form;
};

} // namespace runboard
