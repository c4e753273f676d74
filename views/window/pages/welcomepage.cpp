#include "views/window/pages/welcomepage.h"

#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

WelcomePage::WelcomePage(Accounts &accounts, ProjectEditor &editor)
    : m_form(new AddProjectForm(accounts, editor))
{
    auto *sample = new QPushButton(Tr::tr("Open the sample project"));
    QPushButton *importing = linkButton(Tr::tr("Import history…"));
    auto *card = new Card(column(
        {
            (new Label(Tr::tr("Runboard")))->strong(1.9),
            new Label(
                Tr::tr(
                    "See what broke, in which configurations, and what is only noise.\nPaste the address of a project on GitHub, GitLab, Jenkins, CircleCI or Gitea."),
                Tone::Quiet, Label::Fit::Wrap),
            m_form,
            row({{new Label(Tr::tr("Or look around first, with made-up data."), Tone::Quiet), 1}, importing, sample}),
        },
        16));
    card->layout()->setContentsMargins(36, 32, 36, 32);
    card->setFixedWidth(fontMetrics().averageCharWidth() * 94);
    setLayout(column({stretch, row({stretch, card, stretch}), stretch}));
    setFocusProxy(m_form);
    connect(importing, &QPushButton::clicked, this, &WelcomePage::importRequested);
    connect(sample, &QPushButton::clicked, this, &WelcomePage::sampleRequested);
}

} // namespace runboard
