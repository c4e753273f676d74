#include "views/window/shell/projectquestion.h"

#include "models/topics/projects/projecttable.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

ProjectQuestion::ProjectQuestion()
    : m_list(new TableView(Tr::tr("Which project")))
{
    m_list->setHeaderHidden(true);

    setLayout(column({new Card(column({m_question, {m_list, 1}}))}));
    connect(m_list, &TableView::placeRequested, this, [this](const Place &place) { emit answered(*place.project); });
}

void ProjectQuestion::ask(const QString &pageTitle, const std::vector<ProjectState> &projects, Time now)
{
    m_question->setSummary({Tr::tr("Which project?"), Tr::tr("%1 shows one at a time.").arg(pageTitle)});
    m_list->setTable(projectTable(projects, now));
}

} // namespace runboard
