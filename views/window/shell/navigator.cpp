#include "views/window/shell/navigator.h"

#include "models/topics/topics.h"
#include "views/window/actions/editoropener.h"
#include <QClipboard>
#include <QGuiApplication>

namespace runboard {

Navigator::Navigator(Session &session, RunPage &runPage, QObject *parent)
    : QObject(parent)
    , m_session(session)
    , m_runPage(runPage)

{
}

void Navigator::goTo(const Place &place)
{
    if (!place.copy.isEmpty())
        return QGuiApplication::clipboard()->setText(place.copy);
    if (place.sourceLine) {
        for (const ProjectState &state : m_session.projects()) {
            if (state.project.id == place.project)
                openInEditor(*m_runPage.window(), m_session.editor(), state.project, place.sourceLine->first,
                             place.sourceLine->second);
        }
        return;
    }
    if (!place.isInWindow())
        return openInBrowser(place.url);
    if (place.project)
        m_session.selectProject(*place.project);
    if (place.tab) {
        m_tab = m_lastTabs[topicOf(*place.tab).page] = *place.tab;
        m_choice = place.key.isEmpty() && !place.criteria ? std::nullopt : std::optional(place);
        m_runOpenIn.reset();
        m_runPage.close();
    }
    if (place.run) {
        m_runOpenIn = m_session.selection().project;
        m_openRun = *place.run;
        m_runPage.setScope(m_session.scope());
        m_runPage.open(*place.run, place.view);
    }
    emit moved();
}

void Navigator::jumpTo(const Place &place)
{
    if (place.project && !place.run)
        m_session.select(m_session.selection().of(place.project));
    goTo(place);
}

void Navigator::turnToPageOf(Tab tab)
{
    goTo({.tab = m_lastTabs.value(topicOf(tab).page, tab == Tab::MyPulls && !m_hasOwnChanges ? Tab::Pulls : tab)});
}

void Navigator::leaveRunOfOtherProject()
{
    if (m_runOpenIn != m_session.selection().project || m_session.selection().allProjects)
        m_runOpenIn.reset();
}

void Navigator::noteVisit()
{
    m_history.forget([this](const Visit &visit) {
        return std::ranges::none_of(m_session.projects(),
                                    [&](const ProjectState &state) { return state.project.id == visit.project; });
    });
    if (const ProjectState *current = m_session.currentProject())
        m_history.add({current->project.id, m_session.selection().allProjects, m_tab,
                       m_runOpenIn ? std::optional(m_openRun) : std::nullopt});
    emit historyChanged(m_history.canStep(-1), m_history.canStep(1));
}

void Navigator::stepInHistory(int step)
{
    noteVisit();
    const std::optional<Visit> visit = m_history.step(step);
    if (!visit)
        return;
    goTo({.project = visit->project, .tab = visit->tab, .run = visit->run});
    Selection selection = m_session.selection();
    selection.allProjects = visit->allProjects;
    m_session.select(selection);
}

} // namespace runboard
