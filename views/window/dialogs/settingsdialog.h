#pragma once

#include "views/window/dialogs/webhookform.h"
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLayout>
#include <QTimeEdit>

namespace runboard {

/// The theme, starting at login, quiet hours, the webhook, and each project's rules for notices. Nothing changes until
/// OK.
class SettingsDialog : public QDialog
{
public:
    SettingsDialog(Session &session, Settings &settings, bool startsAtLogin, QWidget *parent);

    bool startsAtLogin() const { return m_atLogin->isChecked(); }
    void accept() override;

private:
    QLayout *buildGeneral();
    QLayout *buildRules();
    void showRules();
    void keepRules();

    Session &m_session;
    Settings &m_settings;
    /// With the rules as edited so far.
    std::vector<Project> m_projects;

    WebhookForm *m_webhook = new WebhookForm(m_session, m_settings);
    QComboBox *m_theme = new QComboBox;
    QCheckBox *m_atLogin = new QCheckBox;
    QCheckBox *m_paused = new QCheckBox;
    QCheckBox *m_quiet = new QCheckBox;
    QTimeEdit *m_quietFrom = new QTimeEdit;
    QTimeEdit *m_quietTo = new QTimeEdit;
    QComboBox *m_project = new QComboBox;
    std::map<Notice::Kind, QCheckBox *> m_rules;
    QDoubleSpinBox *m_drop = new QDoubleSpinBox;
};

} // namespace runboard
