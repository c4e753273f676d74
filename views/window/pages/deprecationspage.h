#pragma once

#include "models/session/servicerequests.h"
#include "views/window/pages/grouppages.h"

#include <QDir>
#include <QPushButton>

namespace runboard {

/// What has to be replaced, in one project or all, and a patch that does it.
class DeprecationsPage : public GroupPage
{
public:
    DeprecationsPage(Queries &queries, ServiceRequests &requests);

private:
    void reload() override;
    ProjectId projectAt(const QModelIndex &index) const override;
    void showItems(std::vector<Deprecation> items);
    void copyFix(const QModelIndex &index);
    void askForFolder();
    /// One after the other. `outcomes` tells of those that are done.
    void savePatches(const QDir &folder, QList<Project> projects, const QStringList &outcomes);
    void copyPatch(ProjectId project);

    ServiceRequests &m_requests;
    /// The open ones.
    std::map<ProjectId, std::vector<Deprecation>> m_items;
    QPushButton *m_copyPatch;
    Request m_patching;
};

} // namespace runboard
