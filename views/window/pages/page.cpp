#include "views/window/pages/page.h"

#include "views/widgets/lists/panes.h"
#include <utility>

namespace runboard {

void Page::setScopes(const std::vector<ScopePtr> &scopes)
{
    if (scopes == m_scopes && m_isCurrent)
        return;
    const bool otherProject = scopes.size() != m_scopes.size() || scopes.front()->project().id != scope()->project().id;
    // What it showed last must not flash up before the answer is there.
    if (otherProject || !isVisible())
        setUpdatesEnabled(false);
    if (otherProject && !std::exchange(m_scopes, {}).empty())
        leaveProject();
    m_scopes = scopes;
    m_isCurrent = true;
    reload();
}

void Page::stopLoading()
{
    if (isLoading())
        m_isCurrent = false;
    m_request.cancel();
}

void Page::finishLoading(const std::optional<Error> &error)
{
    setUpdatesEnabled(true);
    m_isCurrent = !error;
    if (error)
        emit failed(*error);
    else
        emit loaded();
}

QVariantMap Page::viewState() const
{
    return arrangementOf(*this);
}

void Page::restoreViewState(const QVariantMap &state)
{
    arrangeWithin(*this, state);
}

} // namespace runboard
