#include "views/window/dialogs/settingsdialog.h"

#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

SettingsDialog::SettingsDialog(Session &session, Settings &settings, bool startsAtLogin, QWidget *parent)
    : QDialog(parent)
    , m_session(session)
    , m_settings(settings)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Settings"));
    std::ranges::transform(session.projects(), std::back_inserter(m_projects), &ProjectState::project);
    m_atLogin->setChecked(startsAtLogin);
    auto *rules = new Card(buildRules());
    auto *buttons = okAndCancel(this);
    setLayout(column(
        {row({{column({new Card(buildGeneral()), {new Card(column({m_webhook, stretch})), 1}}, cardGap), 1}, rules},
             cardGap),
         buttons},
        cardGap));
    layout()->setContentsMargins(18, 18, 18, 18);
    rules->setVisible(!m_projects.empty());
    setMinimumWidth(fontMetrics().averageCharWidth() * (m_projects.empty() ? 72 : 125));
}

QLayout *SettingsDialog::buildGeneral()
{
    m_theme->setAccessibleName(Tr::tr("Theme"));
    m_theme->addItem(Tr::tr("As the desktop"), u"system"_s);
    m_theme->addItem(Tr::tr("Light"), u"light"_s);
    m_theme->addItem(Tr::tr("Dark"), u"dark"_s);
    m_theme->setCurrentIndex(std::max(0, m_theme->findData(m_settings.theme())));
    m_atLogin->setText(Tr::tr("Start at login, in the tray"));
    m_paused->setText(Tr::tr("Pause notifications"));
    m_paused->setChecked(m_settings.isPaused());

    const QuietHours hours = m_settings.quietHours();
    m_quiet->setText(Tr::tr("Quiet hours"));
    m_quiet->setChecked(hours.enabled);
    m_quietFrom->setAccessibleName(Tr::tr("Quiet from"));
    m_quietFrom->setTime(hours.from);
    m_quietTo->setAccessibleName(Tr::tr("Quiet until"));
    m_quietTo->setTime(hours.to);
    for (QTimeEdit *edit : {m_quietFrom, m_quietTo}) {
        edit->setDisplayFormat(u"HH:mm"_s);
        edit->setEnabled(hours.enabled);
        connect(m_quiet, &QCheckBox::toggled, edit, &QWidget::setEnabled);
    }
    return column({row({new Label(Tr::tr("Theme")), m_theme, stretch}), m_atLogin, m_paused,
                   row({m_quiet, m_quietFrom, new Label(u"–"_s), m_quietTo, stretch}),
                   new Label(Tr::tr("What happens meanwhile comes afterwards, in one notification."), Tone::Quiet)});
}

QLayout *SettingsDialog::buildRules()
{
    m_project->setAccessibleName(Tr::tr("Rules of the project"));
    for (const Project &project : m_projects) {
        m_project->addItem(shortened(printable(project.name), 50));
        if (project.id == m_session.selection().project)
            m_project->setCurrentIndex(m_project->count() - 1);
    }
    m_drop->setAccessibleName(Tr::tr("Smallest drop to report"));
    setUpPointsField(*m_drop);

    QBoxLayout *rules = column({row({(new Label(Tr::tr("Notifications for")))->strong(), m_project, stretch})});
    for (const Notice::Kind kind : ruledNoticeKinds) {
        QCheckBox *box = m_rules[kind] = new QCheckBox(noticeKindText(kind));
        rules->addLayout(kind == Notice::Kind::Coverage ? row({box, m_drop, stretch}) : row({box}));
        connect(box, &QCheckBox::clicked, this, &SettingsDialog::keepRules);
    }
    if (!m_projects.empty())
        showRules();
    connect(m_drop, &QDoubleSpinBox::valueChanged, this, &SettingsDialog::keepRules);
    connect(m_project, &QComboBox::currentIndexChanged, this, &SettingsDialog::showRules);
    return rules;
}

void SettingsDialog::showRules()
{
    const Preferences &preferences = m_projects.at(size_t(m_project->currentIndex())).preferences;
    for (const auto &[kind, box] : m_rules)
        box->setChecked(!preferences.silenced.contains(noticeKindKey(kind)));
    m_drop->setValue(preferences.coverage.smallestDrop);
}

void SettingsDialog::keepRules()
{
    Preferences &preferences = m_projects.at(size_t(m_project->currentIndex())).preferences;
    preferences.silenced.clear();
    for (const auto &[kind, box] : m_rules) {
        if (!box->isChecked())
            preferences.silenced.append(noticeKindKey(kind));
    }
    preferences.coverage.smallestDrop = m_drop->value();
}

void SettingsDialog::accept()
{
    if (!m_webhook->keep())
        return;
    m_settings.setTheme(m_theme->currentData().toString());
    m_settings.setPaused(m_paused->isChecked());
    m_settings.setQuietHours({m_quiet->isChecked(), m_quietFrom->time(), m_quietTo->time()});
    for (const Project &project : m_projects) {
        m_session.editor().editPreferences(project.id, [edited = project.preferences](Preferences &preferences) {
            preferences.silenced = edited.silenced;
            preferences.coverage.smallestDrop = edited.coverage.smallestDrop;
        });
    }
    QDialog::accept();
}

} // namespace runboard
