#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/items/keyedtree.h"

namespace runboard {

class ProjectListModel : public KeyedTreeModel
{
public:
    explicit ProjectListModel(QObject *parent = nullptr);

    void setProjects(const std::vector<ProjectState> &projects, Time now);
    /// None for "All projects", which comes first when there are several.
    std::optional<ProjectId> projectAt(const QModelIndex &index) const;
    QModelIndex indexOf(ProjectId id) const;

private:
    Cell cell(const std::any &value, int column) const override;
};

} // namespace runboard
