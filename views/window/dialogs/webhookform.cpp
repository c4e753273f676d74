#include "views/window/dialogs/webhookform.h"

#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

WebhookForm::WebhookForm(Session &session, Settings &settings)
    : m_sharing(session.sharing())
    , m_settings(settings)
    , m_address(textField(Tr::tr("Address of a Slack, Discord, Teams or Matrix webhook")))
    , m_weekly(new QCheckBox(Tr::tr("Also post a digest on Monday mornings")))
{
    auto *test = new QPushButton(Tr::tr("Send a test"));
    test->setAutoDefault(false);
    m_address->setEchoMode(QLineEdit::Password);
    m_weekly->setChecked(settings.postsWeeklyDigest());
    m_note->setText(
        session.accounts().hasKeychain()
            ? Tr::tr("The address is a secret, and is kept in the system's keychain.")
            : Tr::tr(
                  "This system has no keychain, so the address is kept only until Runboard closes. RUNBOARD_WEBHOOK can hold it."));
    setLayout(column({(new Label(Tr::tr("Post notifications to a chat")))->strong(), row({{m_address, 1}, test}),
                      m_weekly, m_note}));
    connect(test, &QPushButton::clicked, this, &WebhookForm::sendTest);
    m_sharing.findWebhook(this, [this](const Token &found) {
        if (!m_address->isModified())
            m_address->setText(QString::fromUtf8(found.secret));
        if (found.origin != u"RUNBOARD_WEBHOOK")
            return;
        m_address->setReadOnly(true);
        m_note->setText(Tr::tr("The address comes from RUNBOARD_WEBHOOK."));
    });
}

void WebhookForm::sendTest()
{
    m_note->setText(Tr::tr("Sending…"));
    m_testing.start(m_sharing.postTest(address()), [this](const Done &done) {
        m_note->setText(done ? Tr::tr("The webhook took the test. Look for it in the chat.") : done.error().message);
    });
}

bool WebhookForm::keep()
{
    if (const Done valid = address().isEmpty() || !m_address->isModified() ? Done() : m_sharing.checkWebhook(address());
        !valid) {
        m_note->setText(valid.error().message);
        m_address->setFocus();
        return false;
    }
    if (m_address->isModified())
        m_sharing.keepWebhook(address());
    if (m_weekly->isChecked() != m_settings.postsWeeklyDigest())
        m_settings.setPostsWeeklyDigest(m_weekly->isChecked());
    return true;
}

} // namespace runboard
