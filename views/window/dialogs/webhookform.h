#pragma once

#include "models/domain/projects/settings.h"
#include "models/session/session.h"
#include "views/widgets/controls/labels.h"
#include <QCheckBox>
#include <QLineEdit>
#include <QWidget>

namespace runboard {

/// The chat webhook's part of the settings.
class WebhookForm : public QWidget
{
public:
    WebhookForm(Session &session, Settings &settings);

    /// Returns false, and says why, if the address cannot be one.
    bool keep();

private:
    QByteArray address() const { return m_address->text().trimmed().toUtf8(); }
    void sendTest();

    Sharing &m_sharing;
    Settings &m_settings;
    Request m_testing;
    QLineEdit *m_address;
    QCheckBox *m_weekly;
    Label *m_note = new Label({}, Tone::Quiet, Label::Fit::Wrap);
};

} // namespace runboard
