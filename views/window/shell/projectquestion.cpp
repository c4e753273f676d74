#include "views/window/shell/projectquestion.h"

#include "models/domain/base/text.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

ProjectQuestion::ProjectQuestion()
    : m_list(new ItemTree(&m_projects, Tr::tr("Which project"), {0}))
{
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setClickText(Tr::tr("Open"));
    setLayout(column({new Card(column({m_question, {m_list, 1}}))}));
    connect(m_list, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        if (const std::optional<ProjectId> project = m_projects.projectAt(index))
            emit answered(*project);
    });
}

void ProjectQuestion::ask(const QString &pageTitle, const std::vector<ProjectState> &projects, Time now)
{
    m_question->setSummary({Tr::tr("Which project?"), Tr::tr("The %1 page shows one at a time.").arg(pageTitle)});
    m_projects.setProjects(projects, now);
    m_list->setRowHidden(0, {}, !m_projects.projectAt(m_projects.index(0, 0)));
}

} // namespace runboard
