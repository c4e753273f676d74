#pragma once

#include "models/workspace/workspace.h"
#include "views/dialogs/serveroptions.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"

#include <QCheckBox>

namespace runboard {

/// One address field. It says which token it found for that address, or takes one.
class AddProjectForm : public QWidget
{
    Q_OBJECT

public:
    explicit AddProjectForm(Workspace &workspace);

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
    void setBusy(bool busy);

    Workspace &m_workspace;
    LatestOnly m_latest;
    QTimer m_typingPause;
    QLineEdit *m_address;
    QPushButton *m_submit;
    Label *m_tokenNote = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QPushButton *m_enterToken;
    QLineEdit *m_token;
    Label *m_keychainNote = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QWidget *m_tokenBox = nullptr;
    ServerOptions *m_server = new ServerOptions;
    QPushButton *m_showServer;
    QCheckBox *m_plainHttp;
    Label *m_error = new Label({}, Tone::Bad, Label::Fit::Wrap);
};

} // namespace runboard
