#include "views/window/dialogs/coveragesourcesdialog.h"

#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include <QFormLayout>
#include <QRegularExpression>

namespace runboard {

CoverageSourcesDialog::CoverageSourcesDialog(Accounts &accounts, ProjectEditor &editor, const Project &project,
                                             QWidget *parent)
    : QDialog(parent)
    , m_accounts(accounts)
    , m_editor(editor)
    , m_project(project.id)
    , m_names(textField(Tr::tr("None: no artifact is read")))
    , m_server(textField(Tr::tr("The hosted service")))
    , m_token(textField(Tr::tr("Only for a private project")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Coverage sources"));
    const CoverageSettings &settings = project.preferences.coverage;
    m_names->setText(settings.names().join(u", "));
    m_names->setCursorPosition(0);
    m_size->setRange(1, CoverageSettings::mostMegabytes);
    m_size->setSuffix(Tr::tr(" MB"));
    m_size->setValue(settings.artifactMegabytes);
    setUpPointsField(*m_drop);
    m_drop->setValue(settings.smallestDrop);
    // In the order of the enum.
    m_codecov->addItems({Tr::tr("If the project shows signs of using it"), Tr::tr("Always"), Tr::tr("Never")});
    m_codecov->setCurrentIndex(int(settings.codecov));
    m_server->setText(settings.codecovServer.toString());
    m_token->setEchoMode(QLineEdit::Password);
    m_error->hide();

    auto *form = new QFormLayout;
    form->addRow(Tr::tr("Artifact names"), m_names);
    form->addRow({}, new Label(Tr::tr("Separated by commas; * stands for any text."), Tone::Quiet));
    form->addRow(Tr::tr("Largest artifact"), m_size);
    form->addRow(Tr::tr("Smallest drop to report"), m_drop);
    form->addRow(Tr::tr("Ask Codecov"), m_codecov);
    form->addRow({}, new Label(Tr::tr("Codecov learns the project's name when it is asked."), Tone::Quiet));
    form->addRow(Tr::tr("Codecov server"), m_server);
    form->addRow(Tr::tr("Codecov API token"), m_token);
    auto *buttons = okAndCancel(this);
    setLayout(
        column({(new Label(Tr::tr("Coverage of %1").arg(project.name), Tone::Plain, Label::Fit::Elide))->strong(1.2),
                form, m_error, buttons},
               12));
    layout()->setContentsMargins(20, 18, 20, 18);
    setMinimumWidth(fontMetrics().averageCharWidth() * 90);
}

void CoverageSourcesDialog::accept()
{
    const Result<QUrl> server = parseCodecovServer(m_server->text());
    const Result<QByteArray> secret =
        m_token->text().isEmpty() ? QByteArray() : Accounts::tokenFromTyped(m_token->text());
    if (!server || !secret) {
        m_error->setText((server ? secret.error() : server.error()).message);
        return m_error->show();
    }
    CoverageSettings settings{
        .artifactNames = m_names->text().trimmed().split(QRegularExpression(uR"(\s*,\s*)"_s), Qt::SkipEmptyParts),
        .artifactMegabytes = m_size->value(),
        .codecov = CoverageSettings::Codecov(m_codecov->currentIndex()),
        .codecovServer = *server,
        .smallestDrop = m_drop->value()};
    if (settings.artifactNames == CoverageSettings::usualArtifactNames())
        settings.artifactNames.reset();
    if (!secret->isEmpty())
        m_accounts.keepCoverageToken(settings, *secret);
    m_editor.setCoverageSettings(m_project, settings);
    QDialog::accept();
}

} // namespace runboard
